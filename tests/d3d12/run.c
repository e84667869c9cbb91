/* Runs shaders through the Direct3D 12 API; `scripts/d3d12 --help` says what is bound. */

#define COBJMACROS
#define WIDL_C_INLINE_WRAPPERS
#include <stdbool.h>
#include <string.h>
#include <vkd3d_utils.h>

#include "files.h"

#define CHECK(call) check(call, #call)
#define RESULT(type, variable) &IID_##type, (void **)&variable
#define RECORD(command, ...) ID3D12GraphicsCommandList_##command(list, __VA_ARGS__)
#define SET_ROOT(what, ...)                                                                        \
  (draws ? RECORD(SetGraphicsRoot##what, __VA_ARGS__) : RECORD(SetComputeRoot##what, __VA_ARGS__))

enum { ROOT_CONSTANT = 7, HEAP_SLOTS = 16 };
static const DXGI_FORMAT target_format = DXGI_FORMAT_R8G8B8A8_UNORM;

static ID3D12Device *device;
static ID3D12GraphicsCommandList *list;
static bool draws;

static void check(HRESULT result, const char *call) {
  if (SUCCEEDED(result))
    return;
  fprintf(stderr, "d3d12: %.*s failed with 0x%08x\n", (int)strcspn(call, "("), call, result);
  exit(1);
}

static D3D12_SHADER_BYTECODE read_shader(const char *path) {
  Contents contents = read_file(path);
  return (D3D12_SHADER_BYTECODE){contents.bytes, contents.size};
}

static ID3D12Resource *create_resource(D3D12_HEAP_TYPE type, D3D12_RESOURCE_DESC shape,
                                       D3D12_RESOURCE_STATES state) {
  shape.DepthOrArraySize = shape.MipLevels = shape.SampleDesc.Count = 1;
  D3D12_HEAP_PROPERTIES heap = {.Type = type};
  ID3D12Resource *resource;
  CHECK(ID3D12Device_CreateCommittedResource(device, &heap, D3D12_HEAP_FLAG_NONE, &shape, state,
                                             NULL, RESULT(ID3D12Resource, resource)));
  return resource;
}

/* Like all committed resources, it starts as zeros. */
static ID3D12Resource *create_buffer(UINT size, bool is_readback) {
  D3D12_RESOURCE_DESC shape = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                               .Width = size,
                               .Height = 1,
                               .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
  if (is_readback)
    return create_resource(D3D12_HEAP_TYPE_READBACK, shape, D3D12_RESOURCE_STATE_COPY_DEST);
  shape.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
  return create_resource(D3D12_HEAP_TYPE_DEFAULT, shape, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
}

static ID3D12DescriptorHeap *create_heap(D3D12_DESCRIPTOR_HEAP_TYPE type,
                                         D3D12_DESCRIPTOR_HEAP_FLAGS flags) {
  D3D12_DESCRIPTOR_HEAP_DESC shape = {.Type = type, .NumDescriptors = HEAP_SLOTS, .Flags = flags};
  ID3D12DescriptorHeap *heap;
  CHECK(ID3D12Device_CreateDescriptorHeap(device, &shape, RESULT(ID3D12DescriptorHeap, heap)));
  return heap;
}

static ID3D12PipelineState *create_pipeline(ID3D12RootSignature *root, const char *vertex_path,
                                            D3D12_SHADER_BYTECODE last) {
  ID3D12PipelineState *state;
  if (!draws) {
    D3D12_COMPUTE_PIPELINE_STATE_DESC compute = {.pRootSignature = root, .CS = last};
    CHECK(ID3D12Device_CreateComputePipelineState(device, &compute,
                                                  RESULT(ID3D12PipelineState, state)));
    return state;
  }
  D3D12_GRAPHICS_PIPELINE_STATE_DESC graphics = {
      .pRootSignature = root,
      .VS = read_shader(vertex_path),
      .PS = last,
      .BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL,
      .SampleMask = ~0u,
      .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                          .CullMode = D3D12_CULL_MODE_NONE,
                          .DepthClipEnable = TRUE},
      .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
      .NumRenderTargets = 1,
      .RTVFormats = {target_format},
      .SampleDesc.Count = 1,
  };
  CHECK(ID3D12Device_CreateGraphicsPipelineState(device, &graphics,
                                                 RESULT(ID3D12PipelineState, state)));
  return state;
}

/* Sets every parameter of the shader's root signature, and returns the buffer to read back. */
static ID3D12Resource *bind(D3D12_SHADER_BYTECODE shader, UINT size) {
  ID3D12VersionedRootSignatureDeserializer *reader;
  const D3D12_VERSIONED_ROOT_SIGNATURE_DESC *root;
  CHECK(D3D12CreateVersionedRootSignatureDeserializer(
      shader.pShaderBytecode, shader.BytecodeLength,
      RESULT(ID3D12VersionedRootSignatureDeserializer, reader)));
  CHECK(ID3D12VersionedRootSignatureDeserializer_GetRootSignatureDescAtVersion(
      reader, D3D_ROOT_SIGNATURE_VERSION_1_0, &root));

  ID3D12Resource *result = create_buffer(size, false);
  ID3D12DescriptorHeap *heap = create_heap(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
                                           D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE);
  D3D12_UNORDERED_ACCESS_VIEW_DESC view = {
      .Format = DXGI_FORMAT_R32_TYPELESS,
      .ViewDimension = D3D12_UAV_DIMENSION_BUFFER,
      .Buffer = {.NumElements = size / 4, .Flags = D3D12_BUFFER_UAV_FLAG_RAW},
  };
  ID3D12Device_CreateUnorderedAccessView(
      device, result, NULL, &view, ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heap));
  RECORD(SetDescriptorHeaps, 1, &heap);

  for (UINT index = 0; index < root->Desc_1_0.NumParameters; index++) {
    const D3D12_ROOT_PARAMETER *parameter = &root->Desc_1_0.pParameters[index];
    if (parameter->ParameterType == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS) {
      for (UINT word = 0; word < parameter->Constants.Num32BitValues; word++)
        SET_ROOT(32BitConstant, index, ROOT_CONSTANT, word);
    } else if (parameter->ParameterType == D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE) {
      SET_ROOT(DescriptorTable, index,
               ID3D12DescriptorHeap_GetGPUDescriptorHandleForHeapStart(heap));
    } else if (parameter->ParameterType == D3D12_ROOT_PARAMETER_TYPE_UAV) {
      result = create_buffer(size, false);
      SET_ROOT(UnorderedAccessView, index, ID3D12Resource_GetGPUVirtualAddress(result));
    } else {
      fprintf(stderr, "d3d12: root parameter %u is a CBV or an SRV, which is not provided\n",
              index);
      exit(2);
    }
  }
  return result;
}

static void draw(int width, int height, int vertices, int instances) {
  D3D12_RESOURCE_DESC shape = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                               .Width = width,
                               .Height = height,
                               .Format = target_format,
                               .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
  ID3D12Resource *target =
      create_resource(D3D12_HEAP_TYPE_DEFAULT, shape, D3D12_RESOURCE_STATE_RENDER_TARGET);
  D3D12_CPU_DESCRIPTOR_HANDLE view = ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(
      create_heap(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, D3D12_DESCRIPTOR_HEAP_FLAG_NONE));
  ID3D12Device_CreateRenderTargetView(device, target, NULL, view);
  RECORD(OMSetRenderTargets, 1, &view, FALSE, NULL);
  RECORD(RSSetViewports, 1, &(D3D12_VIEWPORT){0, 0, width, height, 0, 1});
  RECORD(RSSetScissorRects, 1, &(D3D12_RECT){0, 0, width, height});
  RECORD(IASetPrimitiveTopology, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
  RECORD(DrawInstanced, vertices, instances, 0, 0);
}

/* Runs the list, and returns what `buffer` then holds. */
static void *finish(ID3D12Resource *buffer, UINT size) {
  ID3D12Resource *readback = create_buffer(size, true);
  D3D12_RESOURCE_BARRIER barrier = {.Transition = {buffer, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                                                   D3D12_RESOURCE_STATE_UNORDERED_ACCESS,
                                                   D3D12_RESOURCE_STATE_COPY_SOURCE}};
  RECORD(ResourceBarrier, 1, &barrier);
  RECORD(CopyBufferRegion, readback, 0, buffer, 0, size);
  CHECK(ID3D12GraphicsCommandList_Close(list));

  ID3D12CommandQueue *queue;
  ID3D12Fence *fence;
  D3D12_COMMAND_QUEUE_DESC direct = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
  CHECK(ID3D12Device_CreateCommandQueue(device, &direct, RESULT(ID3D12CommandQueue, queue)));
  CHECK(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, RESULT(ID3D12Fence, fence)));
  ID3D12CommandQueue_ExecuteCommandLists(queue, 1, (ID3D12CommandList **)&list);
  CHECK(ID3D12CommandQueue_Signal(queue, fence, 1));
  /* With no event, this waits. */
  CHECK(ID3D12Fence_SetEventOnCompletion(fence, 1, NULL));
  void *bytes;
  CHECK(ID3D12Resource_Map(readback, 0, NULL, &bytes));
  return bytes;
}

int main(int argc, char **argv) {
  draws = argc > 1 && !strcmp(argv[1], "draw");
  if (argc != (draws ? 10 : 6)) {
    fputs("d3d12: wrong number of arguments; see --help\n", stderr);
    return 2;
  }
  D3D12_SHADER_BYTECODE last = read_shader(argv[draws ? 3 : 2]);
  UINT size = atoi(argv[argc - 2]);

  ID3D12RootSignature *root;
  ID3D12CommandAllocator *allocator;
  CHECK(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, RESULT(ID3D12Device, device)));
  CHECK(ID3D12Device_CreateRootSignature(device, 0, last.pShaderBytecode, last.BytecodeLength,
                                         RESULT(ID3D12RootSignature, root)));
  CHECK(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT,
                                            RESULT(ID3D12CommandAllocator, allocator)));
  CHECK(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator,
                                       create_pipeline(root, argv[2], last),
                                       RESULT(ID3D12GraphicsCommandList, list)));
  SET_ROOT(Signature, root);
  ID3D12Resource *result = bind(last, size);
  if (draws)
    draw(atoi(argv[4]), atoi(argv[5]), atoi(argv[6]), atoi(argv[7]));
  else
    RECORD(Dispatch, atoi(argv[3]), 1, 1);

  void *bytes = finish(result, size);
  FILE *out = fopen(argv[argc - 1], "wb");
  if (!out || fwrite(bytes, 1, size, out) != size || fclose(out)) {
    perror(argv[argc - 1]);
    return 1;
  }
  return 0;
}
