//! The shader flags of `!dx.entryPoints`, and the feature bits of `SFI0` and `RDAT`.

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct ShaderFlags: u64 {
        const DISABLE_OPTIMIZATIONS = 1 << 0;
        const DISABLE_MATH_REFACTORING = 1 << 1;
        const DOUBLES = 1 << 2;
        const EARLY_DEPTH_STENCIL = 1 << 3;
        const RAW_AND_STRUCTURED_BUFFERS = 1 << 4;
        const LOW_PRECISION = 1 << 5;
        const DOUBLE_EXTENSIONS = 1 << 6;
        const MSAD = 1 << 7;
        const ALL_RESOURCES_BOUND = 1 << 8;
        const ARRAY_INDEX_FROM_ANY_STAGE = 1 << 9;
        const INNER_COVERAGE = 1 << 10;
        const STENCIL_REF = 1 << 11;
        const TILED_RESOURCES = 1 << 12;
        const TYPED_UAV_LOAD_FORMATS = 1 << 13;
        const LEVEL_9_COMPARISON_FILTERING = 1 << 14;
        const MANY_UAVS = 1 << 15;
        const UAVS_AT_EVERY_STAGE = 1 << 16;
        const RAW_BUFFERS_IN_MODEL_4 = 1 << 17;
        const ROVS = 1 << 18;
        const WAVE_OPS = 1 << 19;
        const INT64 = 1 << 20;
        const VIEW_ID = 1 << 21;
        const BARYCENTRICS = 1 << 22;
        const NATIVE_LOW_PRECISION = 1 << 23;
        const SHADING_RATE = 1 << 24;
        const RAYTRACING_TIER_1_1 = 1 << 25;
        const SAMPLER_FEEDBACK = 1 << 26;
        const ATOMIC64_ON_TYPED = 1 << 27;
        const ATOMIC64_ON_GROUP_SHARED = 1 << 28;
        const DERIVATIVES_IN_MESH_STAGES = 1 << 29;
        const RESOURCE_HEAP = 1 << 30;
        const SAMPLER_HEAP = 1 << 31;
        const ATOMIC64_ON_HEAP = 1 << 32;
        const RESOURCES_DO_NOT_ALIAS = 1 << 33;
        const ADVANCED_TEXTURE_OPS = 1 << 34;
        const WRITABLE_MSAA = 1 << 35;
        const SAMPLE_CMP_GRADIENT_OR_BIAS = 1 << 37;
        const EXTENDED_COMMAND_INFO = 1 << 38;
        const USES_DERIVATIVES = 1 << 39;
        const REQUIRES_GROUP = 1 << 40;
    }
}

/// The bit that each flag has among the features.
const FEATURE_BITS: [(ShaderFlags, u32); 32] = [
    (ShaderFlags::DOUBLES, 0),
    (ShaderFlags::RAW_BUFFERS_IN_MODEL_4, 1),
    (ShaderFlags::UAVS_AT_EVERY_STAGE, 2),
    (ShaderFlags::MANY_UAVS, 3),
    (ShaderFlags::DOUBLE_EXTENSIONS, 5),
    (ShaderFlags::MSAD, 6),
    (ShaderFlags::LEVEL_9_COMPARISON_FILTERING, 7),
    (ShaderFlags::TILED_RESOURCES, 8),
    (ShaderFlags::STENCIL_REF, 9),
    (ShaderFlags::INNER_COVERAGE, 10),
    (ShaderFlags::TYPED_UAV_LOAD_FORMATS, 11),
    (ShaderFlags::ROVS, 12),
    (ShaderFlags::ARRAY_INDEX_FROM_ANY_STAGE, 13),
    (ShaderFlags::WAVE_OPS, 14),
    (ShaderFlags::INT64, 15),
    (ShaderFlags::VIEW_ID, 16),
    (ShaderFlags::BARYCENTRICS, 17),
    (ShaderFlags::SHADING_RATE, 19),
    (ShaderFlags::RAYTRACING_TIER_1_1, 20),
    (ShaderFlags::SAMPLER_FEEDBACK, 21),
    (ShaderFlags::ATOMIC64_ON_TYPED, 22),
    (ShaderFlags::ATOMIC64_ON_GROUP_SHARED, 23),
    (ShaderFlags::DERIVATIVES_IN_MESH_STAGES, 24),
    (ShaderFlags::RESOURCE_HEAP, 25),
    (ShaderFlags::SAMPLER_HEAP, 26),
    (ShaderFlags::ATOMIC64_ON_HEAP, 28),
    (ShaderFlags::ADVANCED_TEXTURE_OPS, 29),
    (ShaderFlags::WRITABLE_MSAA, 30),
    (ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, 31),
    (ShaderFlags::EXTENDED_COMMAND_INFO, 32),
    (ShaderFlags::USES_DERIVATIVES, 40),
    (ShaderFlags::REQUIRES_GROUP, 41),
];
const MINIMUM_PRECISION_FEATURE: u64 = 1 << 4;
const NATIVE_LOW_PRECISION_FEATURE: u64 = 1 << 18;

impl ShaderFlags {
    /// The flags that describe one function, and never a whole module.
    pub const OF_FUNCTIONS: Self = Self::USES_DERIVATIVES.union(Self::REQUIRES_GROUP);

    /// The flags that the author chose, rather than those that follow from the code. Unknown
    /// flags count as chosen, so they are kept.
    pub fn chosen(self) -> Self {
        let options = Self::DISABLE_OPTIMIZATIONS
            | Self::DISABLE_MATH_REFACTORING
            | Self::EARLY_DEPTH_STENCIL
            | Self::ALL_RESOURCES_BOUND
            | Self::LEVEL_9_COMPARISON_FILTERING
            | Self::NATIVE_LOW_PRECISION;
        self.difference(Self::all().difference(options))
    }

    /// Whether 16-bit types only set a least precision, and take 32 bits in memory.
    pub fn has_minimum_precision(self) -> bool {
        !self.contains(Self::NATIVE_LOW_PRECISION)
    }

    /// The optional features that a device needs.
    pub fn features(self) -> u64 {
        let low_precision = match self.contains(Self::LOW_PRECISION) {
            true if self.has_minimum_precision() => MINIMUM_PRECISION_FEATURE,
            true => NATIVE_LOW_PRECISION_FEATURE,
            false => 0,
        };
        let needed = FEATURE_BITS.iter().filter(|(flag, _)| self.contains(*flag));
        needed.fold(low_precision, |features, (_, bit)| features | (1 << bit))
    }

    /// These flags if `condition` holds, else none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}
