// dxc: -T ps_6_0 -E main
// expect: a forward renderer's material shader, whose eight switches give 256 permutations.
// With FLAGS, FOG and TONE_MAP defined it is what an engine would otherwise compile for each.

static const uint PARALLAX = 1, NORMAL_MAP = 2, CLEAR_COAT = 4, SHADOWS = 8, PROBES = 16, CUT_OUT = 32;
static const uint DIRECTIONAL = 0, SPOT = 2;
static const float PI = 3.14159265;

#ifdef FLAGS
static const uint flags = FLAGS, toneMap = TONE_MAP;
static const bool useFog = FOG;
static const float fresnelPower = 2;
#else
cbuffer Switches : register(b0) { uint flags; bool useFog; uint toneMap; float fresnelPower; };
#endif

cbuffer View : register(b1) {
  float3 eye;
  float exposure;
  float3 fogColour;
  float fogDensity;
  float3 sunDirection;
  float fogFalloff;
  float4 cascadeEnds;
  float4x4 cascades[4];
  float4 harmonics[9];
  float2 shadowTexel;
  float shadowBias;
  float probeMips;
  float3 probeCentre;
  float3 probeExtent;
};

cbuffer Material : register(b2) {
  float4 baseColour;
  float4 tiling;
  float3 emissiveColour;
  float cutOff;
  float metallic, roughness, normalScale, occlusionStrength;
  float heightScale, coatWeight, coatRoughness, rimStrength;
};

struct Light {
  float3 position;
  float range;
  float3 direction;
  float coneScale;
  float3 colour;
  float coneOffset;
  uint type;
  bool castsShadow;
};

cbuffer Lights : register(b3) { uint lightCount; Light lights[8]; };

Texture2D<float4> albedoMap : register(t0);
Texture2D<float4> surfaceMap : register(t1);
Texture2D<float4> normalMap : register(t2);
Texture2D<float4> emissiveMap : register(t3);
Texture2D<float> heightMap : register(t4);
Texture2D<float> shadowAtlas : register(t5);
Texture2D<float4> environment : register(t6);
Texture2D<float2> brdfTable : register(t7);
SamplerState wrapping : register(s0);
SamplerState clamping : register(s1);

struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  float3 world : WORLD;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float4 colour : COLOR;
};

struct Surface {
  float3 position, normal, coatNormal, view, diffuse, reflectance;
  float roughness, occlusion;
};

float2 displace(float2 uv, float3 view) {
  float layers = lerp(24, 8, abs(view.z));
  float2 stride = view.xy / max(abs(view.z), 0.1) * heightScale / layers;
  float2 dx = ddx(uv), dy = ddy(uv);
  float depth = 0, before = 0, gap = 1 - heightMap.SampleGrad(wrapping, uv, dx, dy);
  [loop] while (gap > 0 && depth < 1) {
    uv -= stride;
    depth += 1 / layers;
    before = gap;
    gap = 1 - heightMap.SampleGrad(wrapping, uv, dx, dy) - depth;
  }
  return uv + stride * saturate(gap / min(gap - before, -1e-4));
}

float distribution(float nh, float alpha) {
  float a2 = alpha * alpha, d = nh * nh * (a2 - 1) + 1;
  return a2 / (PI * d * d);
}

float visibility(float nv, float nl, float alpha) {
  float a2 = alpha * alpha;
  return 0.5 / max(nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2), 1e-5);
}

float3 fresnel(float3 reflectance, float vh) {
  return reflectance + (1 - reflectance) * pow(1 - vh, 5);
}

float shadow(Surface surface, float3 toLight) {
  uint cascade = min(dot(float4(distance(surface.position, eye) > cascadeEnds), 1), 3);
  float slope = 1 - saturate(dot(surface.coatNormal, toLight));
  float4 clip = mul(cascades[cascade], float4(surface.position + surface.coatNormal * slope * shadowBias, 1));
  float3 place = clip.xyz / clip.w;
  float2 uv = (place.xy * float2(0.5, -0.5) + 0.5 + float2(cascade & 1, cascade >> 1)) / 2;
  float lit = 0;
  [unroll] for (int y = -1; y <= 1; ++y)
    [unroll] for (int x = -1; x <= 1; ++x)
      lit += place.z <= shadowAtlas.SampleLevel(clamping, uv + float2(x, y) * shadowTexel, 0);
  return lit / 9;
}

float3 shade(Surface surface, Light light) {
  float3 toLight = -light.direction;
  float strength = 1;
  if (light.type != DIRECTIONAL) {
    float3 offset = light.position - surface.position;
    float squared = dot(offset, offset), reach = squared / (light.range * light.range);
    toLight = offset * rsqrt(squared);
    strength = pow(saturate(1 - reach * reach), 2) / max(squared, 1e-4);
    if (light.type == SPOT)
      strength *= pow(saturate(dot(-toLight, light.direction) * light.coneScale + light.coneOffset), 2);
  }
  if ((flags & SHADOWS) && light.castsShadow)
    strength *= shadow(surface, toLight);

  float3 halfway = normalize(toLight + surface.view);
  float nl = saturate(dot(surface.normal, toLight)), nv = abs(dot(surface.normal, surface.view)) + 1e-5;
  float nh = saturate(dot(surface.normal, halfway)), vh = saturate(dot(surface.view, halfway));
  float alpha = surface.roughness * surface.roughness;
  float3 reflected = fresnel(surface.reflectance, vh);
  float3 result = (surface.diffuse / PI * (1 - reflected) + reflected * distribution(nh, alpha) * visibility(nv, nl, alpha)) * nl;
  if (flags & CLEAR_COAT) {
    float coat = fresnel(0.04, vh).x * coatWeight;
    float lobe = distribution(saturate(dot(surface.coatNormal, halfway)), coatRoughness * coatRoughness);
    result = result * (1 - coat) + coat * lobe * 0.25 / max(vh * vh, 1e-3) * saturate(dot(surface.coatNormal, toLight));
  }
  return result * light.colour * strength;
}

float3 irradiance(float3 n) {
  return max(0, harmonics[0].rgb + harmonics[1].rgb * n.y + harmonics[2].rgb * n.z + harmonics[3].rgb * n.x +
                harmonics[4].rgb * n.x * n.y + harmonics[5].rgb * n.y * n.z + harmonics[6].rgb * (3 * n.z * n.z - 1) +
                harmonics[7].rgb * n.x * n.z + harmonics[8].rgb * (n.x * n.x - n.y * n.y));
}

float3 radiance(Surface surface, float3 normal, float blur) {
  float3 ray = reflect(-surface.view, normal), local = surface.position - probeCentre;
  float3 walls = max((probeExtent - local) / ray, (-probeExtent - local) / ray);
  ray = local + ray * min(walls.x, min(walls.y, walls.z));
  ray /= dot(abs(ray), 1);
  float2 uv = ray.z >= 0 ? ray.xy : (1 - abs(ray.yx)) * sign(ray.xy);
  return environment.SampleLevel(clamping, uv * 0.5 + 0.5, blur * probeMips).rgb;
}

float3 ambient(Surface surface) {
  if (!(flags & PROBES))
    return surface.diffuse * harmonics[0].rgb * surface.occlusion;
  float nv = saturate(dot(surface.normal, surface.view));
  float2 brdf = brdfTable.SampleLevel(clamping, float2(nv, surface.roughness), 0);
  float horizon = saturate(pow(nv + surface.occlusion, exp2(-16 * surface.roughness - 1)) - 1 + surface.occlusion);
  float3 result = surface.diffuse * irradiance(surface.normal) * surface.occlusion +
                  radiance(surface, surface.normal, surface.roughness) * (surface.reflectance * brdf.x + brdf.y) * horizon;
  if (flags & CLEAR_COAT) {
    float coat = fresnel(0.04, saturate(dot(surface.coatNormal, surface.view))).x * coatWeight;
    result = lerp(result, radiance(surface, surface.coatNormal, coatRoughness), coat);
  }
  return result;
}

float3 fog(float3 colour, Surface surface) {
  float rise = max(abs(surface.position.y - eye.y) * fogFalloff, 1e-3);
  float amount = fogDensity * exp(-eye.y * fogFalloff) * distance(surface.position, eye) * (1 - exp(-rise)) / rise;
  float glow = pow(saturate(dot(surface.view, sunDirection)), 8);
  return lerp(fogColour * (1 + glow), colour, exp(-amount));
}

float3 display(float3 colour) {
  colour *= exposure;
  if (toneMap == 1) {
    colour = mul(float3x3(0.597, 0.355, 0.048, 0.076, 0.908, 0.016, 0.028, 0.134, 0.838), colour);
    colour = (colour * (colour + 0.0246) - 0.00009) / (colour * (0.9837 * colour + 0.433) + 0.2381);
    colour = mul(float3x3(1.605, -0.531, -0.074, -0.102, 1.108, -0.006, -0.003, -0.073, 1.076), colour);
  } else {
    colour /= 1 + dot(colour, float3(0.2126, 0.7152, 0.0722));
  }
  return pow(saturate(colour), 1 / 2.2);
}

float4 main(Varyings input) : SV_Target {
  Surface surface;
  surface.position = input.world;
  surface.view = normalize(eye - input.world);
  surface.normal = surface.coatNormal = normalize(input.normal);
  float3 tangent = normalize(input.tangent.xyz);
  float3x3 frame = float3x3(tangent, cross(surface.normal, tangent) * input.tangent.w, surface.normal);

  float2 uv = input.uv * tiling.xy + tiling.zw;
  if (flags & PARALLAX)
    uv = displace(uv, mul(frame, surface.view));
  float4 albedo = albedoMap.Sample(wrapping, uv) * baseColour * input.colour;
  if (flags & CUT_OUT) {
    albedo.a = saturate((albedo.a - cutOff) / max(fwidth(albedo.a), 1e-4) + 0.5);
    clip(albedo.a - 1e-3);
  }
  if (flags & NORMAL_MAP) {
    float2 bump = (normalMap.Sample(wrapping, uv).xy * 2 - 1) * normalScale;
    surface.normal = normalize(mul(float3(bump, sqrt(saturate(1 - dot(bump, bump)))), frame));
  }

  float3 properties = surfaceMap.Sample(wrapping, uv).rgb;
  float metal = properties.b * metallic;
  surface.occlusion = lerp(1, properties.r, occlusionStrength);
  surface.roughness = clamp(properties.g * roughness, 0.045, 1);
  surface.diffuse = albedo.rgb * (1 - metal);
  surface.reflectance = lerp(0.04, albedo.rgb, metal);

  float3 colour = ambient(surface) + emissiveMap.Sample(wrapping, uv).rgb * emissiveColour;
  for (uint i = 0; i < lightCount; ++i)
    colour += shade(surface, lights[i]);
  colour += rimStrength * pow(1.001 - saturate(dot(surface.normal, surface.view)), fresnelPower);
  if (useFog)
    colour = fog(colour, surface);
  return float4(display(colour), albedo.a);
}
