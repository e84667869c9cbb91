// Instruments a pipeline state, draws with it through Direct3D 12, and prints each pixel's hits.
//
//   count_hits VERTEX_SHADER PIXEL_SHADER ROOT_SIGNATURE
//
// The three files are those of shaders.hlsl. Link with dxil_opt and d3d12.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dxil_opt.h>
#include <fstream>
#include <iterator>
#include <string>

#define WIDL_EXPLICIT_AGGREGATE_RETURNS
#ifdef _WIN32
#include <d3d12.h>
#else
#include <vkd3d_utils.h>
#endif

#define CREATED(type, variable) IID_##type, reinterpret_cast<void **>(&variable)

namespace {

const UINT width = 8, height = 2, bands = 3, table_bytes = 4 * width * height;
const DXGI_FORMAT format = DXGI_FORMAT_R8G8B8A8_UNORM;

[[noreturn]] void fail(const char *cause) {
  std::fprintf(stderr, "count_hits: %s\n", cause);
  std::exit(1);
}

void check(HRESULT result, const char *cause) {
  if (FAILED(result))
    fail(cause);
}

// The result's outputs are in the order of `paths`.
dxil_opt_result *instrument(char **paths) {
  std::string files[3];
  dxil_opt_input inputs[3];
  for (int index = 0; index < 3; index++) {
    std::ifstream file(paths[index], std::ios::binary);
    files[index].assign(std::istreambuf_iterator<char>(file), {});
    inputs[index] = {paths[index], files[index].data(), files[index].size()};
  }
  const char *passes = "pixel-hit<rt-width=8;num-pixels=16>";
  dxil_opt_result *result = dxil_opt_run_state(inputs, 3, passes, nullptr);
  if (dxil_opt_result_status(result) < 0)
    fail(dxil_opt_result_error(result));
  return result;
}

D3D12_SHADER_BYTECODE output(const dxil_opt_result *result, size_t index) {
  const dxil_opt_result *own = dxil_opt_result_output(result, index);
  return {dxil_opt_result_data(own), dxil_opt_result_size(own)};
}

// An engine would use its JSON library.
UINT root_parameter_index(const dxil_opt_result *result) {
  const char key[] = "\"root_parameter_index\":";
  return std::atoi(std::strstr(dxil_opt_result_report(result), key) + std::strlen(key));
}

ID3D12PipelineState *create_state(ID3D12Device *device, ID3D12RootSignature *root,
                                  const dxil_opt_result *result) {
  D3D12_GRAPHICS_PIPELINE_STATE_DESC description = {};
  description.pRootSignature = root;
  description.VS = output(result, 0);
  description.PS = output(result, 1);
  description.BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL;
  description.SampleMask = ~0u;
  description.RasterizerState.FillMode = D3D12_FILL_MODE_SOLID;
  description.RasterizerState.CullMode = D3D12_CULL_MODE_NONE;
  description.RasterizerState.DepthClipEnable = TRUE;
  description.PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE;
  description.NumRenderTargets = 1;
  description.RTVFormats[0] = format;
  description.SampleDesc.Count = 1;
  ID3D12PipelineState *state;
  check(device->CreateGraphicsPipelineState(&description, CREATED(ID3D12PipelineState, state)),
        "cannot create the pipeline state");
  return state;
}

// A new committed resource starts zeroed.
ID3D12Resource *create_resource(ID3D12Device *device, D3D12_HEAP_TYPE type,
                                D3D12_RESOURCE_DESC shape, D3D12_RESOURCE_STATES state) {
  D3D12_HEAP_PROPERTIES heap = {};
  heap.Type = type;
  shape.DepthOrArraySize = shape.MipLevels = 1;
  shape.SampleDesc.Count = 1;
  ID3D12Resource *resource;
  check(device->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &shape, state, nullptr,
                                        CREATED(ID3D12Resource, resource)),
        "cannot create a resource");
  return resource;
}

ID3D12Resource *create_buffer(ID3D12Device *device, D3D12_HEAP_TYPE type) {
  D3D12_RESOURCE_DESC shape = {};
  shape.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER;
  shape.Width = table_bytes;
  shape.Height = 1;
  shape.Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR;
  if (type == D3D12_HEAP_TYPE_READBACK)
    return create_resource(device, type, shape, D3D12_RESOURCE_STATE_COPY_DEST);
  shape.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
  return create_resource(device, type, shape, D3D12_RESOURCE_STATE_COMMON);
}

void set_target(ID3D12Device *device, ID3D12GraphicsCommandList *list) {
  D3D12_RESOURCE_DESC shape = {};
  shape.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D;
  shape.Width = width;
  shape.Height = height;
  shape.Format = format;
  shape.Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
  ID3D12Resource *target =
      create_resource(device, D3D12_HEAP_TYPE_DEFAULT, shape, D3D12_RESOURCE_STATE_RENDER_TARGET);
  D3D12_DESCRIPTOR_HEAP_DESC one_view = {};
  one_view.Type = D3D12_DESCRIPTOR_HEAP_TYPE_RTV;
  one_view.NumDescriptors = 1;
  ID3D12DescriptorHeap *heap;
  check(device->CreateDescriptorHeap(&one_view, CREATED(ID3D12DescriptorHeap, heap)),
        "cannot create a descriptor heap");
  D3D12_CPU_DESCRIPTOR_HANDLE view = heap->GetCPUDescriptorHandleForHeapStart();
  device->CreateRenderTargetView(target, nullptr, view);
  list->OMSetRenderTargets(1, &view, FALSE, nullptr);
  D3D12_VIEWPORT viewport = {0, 0, width, height, 0, 1};
  list->RSSetViewports(1, &viewport);
  D3D12_RECT scissor = {0, 0, width, height};
  list->RSSetScissorRects(1, &scissor);
}

void run_to_the_end(ID3D12Device *device, ID3D12GraphicsCommandList *list) {
  D3D12_COMMAND_QUEUE_DESC direct = {};
  ID3D12CommandQueue *queue;
  ID3D12Fence *fence;
  check(list->Close(), "a command is wrong");
  check(device->CreateCommandQueue(&direct, CREATED(ID3D12CommandQueue, queue)), "no queue");
  check(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, CREATED(ID3D12Fence, fence)), "no fence");
  ID3D12CommandList *lists[] = {list};
  queue->ExecuteCommandLists(1, lists);
  check(queue->Signal(fence, 1), "cannot signal the fence");
  // With no event, this waits.
  check(fence->SetEventOnCompletion(1, nullptr), "cannot wait for the GPU");
}

} // namespace

// Direct3D's objects are left to the end of the process.
int main(int argc, char **argv) {
  if (argc != 4)
    fail("usage: count_hits VERTEX_SHADER PIXEL_SHADER ROOT_SIGNATURE");
  dxil_opt_result *result = instrument(argv + 1);

  ID3D12Device *device;
  ID3D12RootSignature *root;
  ID3D12CommandAllocator *allocator;
  ID3D12GraphicsCommandList *list;
  check(D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, CREATED(ID3D12Device, device)),
        "no Direct3D 12 device");
  D3D12_SHADER_BYTECODE signature = output(result, 2);
  check(device->CreateRootSignature(0, signature.pShaderBytecode, signature.BytecodeLength,
                                    CREATED(ID3D12RootSignature, root)),
        "cannot create the root signature");
  const D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;
  check(device->CreateCommandAllocator(direct, CREATED(ID3D12CommandAllocator, allocator)),
        "no command allocator");
  check(device->CreateCommandList(0, direct, allocator, create_state(device, root, result),
                                  CREATED(ID3D12GraphicsCommandList, list)),
        "no command list");
  UINT parameter = root_parameter_index(result);
  dxil_opt_result_free(result);

  // The application's own parameters keep their indices.
  const float widest = 1;
  list->SetGraphicsRootSignature(root);
  list->SetGraphicsRoot32BitConstants(0, 1, &widest, 0);
  list->IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
  set_target(device, list);

  ID3D12Resource *hits = create_buffer(device, D3D12_HEAP_TYPE_DEFAULT);
  list->SetGraphicsRootUnorderedAccessView(parameter, hits->GetGPUVirtualAddress());
  list->DrawInstanced(4, bands, 0, 0);

  ID3D12Resource *readback = create_buffer(device, D3D12_HEAP_TYPE_READBACK);
  D3D12_RESOURCE_BARRIER barrier = {};
  barrier.Transition = {hits, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                        D3D12_RESOURCE_STATE_UNORDERED_ACCESS, D3D12_RESOURCE_STATE_COPY_SOURCE};
  list->ResourceBarrier(1, &barrier);
  list->CopyBufferRegion(readback, 0, hits, 0, table_bytes);
  run_to_the_end(device, list);

  UINT *counts;
  check(readback->Map(0, nullptr, reinterpret_cast<void **>(&counts)), "cannot read back");
  for (UINT pixel = 0; pixel < width * height; pixel++)
    std::printf("%u%c", counts[pixel], pixel % width == width - 1 ? '\n' : ' ');
}
