// A library for offline linking may choose between resources. The validator takes no such library.
ByteAddressBuffer nearData, farData;

export uint fetch(uint at, bool far) {
  ByteAddressBuffer source = nearData;
  if (far) { source = farData; at = farData.Load(at); }
  return source.Load(at);
}

// RUN: msdxc compile %t.dxil -- -T lib_6_x %s
// RUN: dxil-opt %t.dxil -O -S | FileCheck %s

// CHECK-DAG: [[FAR:%.+]] = load %dx.types.Handle, {{.*}}farData
// CHECK-DAG: [[NEAR:%.+]] = load %dx.types.Handle, {{.*}}nearData
// CHECK:     [[SOURCE:%.+]] = phi %dx.types.Handle [ [[FAR]], %{{.*}} ], [ [[NEAR]], %{{.*}} ]
// CHECK:     @dx.op.createHandleForLib{{.*}} [[SOURCE]])
