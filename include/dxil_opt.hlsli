// printf and assert for HLSL 2021, with a stock compiler. See docs/observing.md.
//
//     printf("light %u gives %v3f", index, color);
//     assert(index < count);
//
// Both vanish unless DXIL_OPT_DEBUG is defined. Otherwise they store to a marker buffer, and the
// shader must go through `dxil-opt -passes=printf`, or `sanitize`, before it runs.

#ifndef DXIL_OPT_HLSLI
#define DXIL_OPT_HLSLI

#ifndef DXIL_OPT_DEBUG

#define printf(...) ((void)0)
#define assert(...) ((void)0)
#define DXIL_OPT_ROOT_PARAMETER ""

#elif __HLSL_VERSION < 2021

#error "DXIL_OPT_DEBUG needs HLSL 2021: compile with -HV 2021"

#else

// The compiler requires a root signature to bind the marker. Append this to the text of one.
#define DXIL_OPT_ROOT_PARAMETER ", UAV(u0, space=65001)"

RWByteAddressBuffer DxilOptMarker : register(u0, space65001);

// The address of a store says what it means. src/probe/markers.rs reads them; 0xD71 is version 1.
#define DXIL_OPT_BEGIN 0xD7100000u
#define DXIL_OPT_TEXT 0xD7100010u
#define DXIL_OPT_PRINTF 0xD7100020u
#define DXIL_OPT_ASSERT 0xD7100030u
#define DXIL_OPT_ARGUMENT 0xD7100040u
#define DXIL_OPT_I32 0xD7100050u
#define DXIL_OPT_U32 0xD7100060u
#define DXIL_OPT_F32 0xD7100070u
#define DXIL_OPT_I64 0xD7100080u
#define DXIL_OPT_U64 0xD7100090u
#define DXIL_OPT_F64 0xD71000A0u

// A character of a literal cannot be converted to a number, but it can index a table. The bytes of
// UTF-8 that are not ASCII are negative, and so reach back into the table's first row.
#define DXIL_OPT_4(n) n, n + 1, n + 2, n + 3
#define DXIL_OPT_16(n) DXIL_OPT_4(n), DXIL_OPT_4(n + 4), DXIL_OPT_4(n + 8), DXIL_OPT_4(n + 12)
#define DXIL_OPT_32(n) DXIL_OPT_16(n), DXIL_OPT_16(n + 16)
#define DXIL_OPT_128(n) DXIL_OPT_32(n), DXIL_OPT_32(n + 32), DXIL_OPT_32(n + 64), DXIL_OPT_32(n + 96)
static const uint DxilOptCodes[2][128] = {DXIL_OPT_128(128), DXIL_OPT_128(0)};

#define DXIL_OPT_CODE(text, index) DxilOptCodes[1][(text "\0\0\0")[index]]
#define DXIL_OPT_STORE_TEXT(text)                                                                  \
  [unroll] for (uint DxilOptAt = 0; DxilOptAt < 1024; DxilOptAt += 4) {                            \
    DxilOptMarker.Store4(DXIL_OPT_TEXT,                                                            \
                         uint4(DXIL_OPT_CODE(text, DxilOptAt), DXIL_OPT_CODE(text, DxilOptAt + 1), \
                               DXIL_OPT_CODE(text, DxilOptAt + 2),                                 \
                               DXIL_OPT_CODE(text, DxilOptAt + 3)));                               \
    if (DXIL_OPT_CODE(text, DxilOptAt + 3) == 0)                                                   \
      break;                                                                                       \
  }

// Numbers of 16 bits and Booleans are widened, as in C.
template <typename T> void DxilOptScalar(T value) {
  if ((T)0.5 != (T)0 && (T)0.5 != (T)1)
    DxilOptMarker.Store(DXIL_OPT_F32, asuint((float)value));
  else if ((T)-1 < (T)0)
    DxilOptMarker.Store(DXIL_OPT_I32, (uint)(int)value);
  else
    DxilOptMarker.Store(DXIL_OPT_U32, (uint)value);
}
template <> void DxilOptScalar(int64_t value) {
  DxilOptMarker.Store2(DXIL_OPT_I64, uint2(value, value >> 32));
}
template <> void DxilOptScalar(uint64_t value) {
  DxilOptMarker.Store2(DXIL_OPT_U64, uint2(value, value >> 32));
}
template <> void DxilOptScalar(double value) {
  uint low, high;
  asuint(value, low, high);
  DxilOptMarker.Store2(DXIL_OPT_F64, uint2(low, high));
}

template <typename T> struct DxilOptValue {
  static void DxilOptStore(T value) { DxilOptScalar(value); }
};
#define DXIL_OPT_VECTOR(size, body)                                                                \
  template <typename T> struct DxilOptValue<vector<T, size> > {                                    \
    static void DxilOptStore(vector<T, size> v) { body; }                                          \
  };
DXIL_OPT_VECTOR(1, DxilOptScalar(v.x))
DXIL_OPT_VECTOR(2, DxilOptScalar(v.x); DxilOptScalar(v.y))
DXIL_OPT_VECTOR(3, DxilOptScalar(v.x); DxilOptScalar(v.y); DxilOptScalar(v.z))
DXIL_OPT_VECTOR(4, DxilOptScalar(v.x); DxilOptScalar(v.y); DxilOptScalar(v.z); DxilOptScalar(v.w))

template <typename T> void DxilOptArgument(T value) {
  DxilOptMarker.Store(DXIL_OPT_ARGUMENT, 0);
  DxilOptValue<T>::DxilOptStore(value);
}

// HLSL has no variadic templates. All arguments are evaluated before anything is stored.
void DxilOptBegin() { DxilOptMarker.Store(DXIL_OPT_BEGIN, 0); }
#define DXIL_OPT_TYPE(n) typename T##n
#define DXIL_OPT_PARAMETER(n) T##n v##n
#define DXIL_OPT_PASS(n) DxilOptArgument(v##n)
#define DXIL_OPT_EACH1(f) f(1)
#define DXIL_OPT_EACH2(f) DXIL_OPT_EACH1(f), f(2)
#define DXIL_OPT_EACH3(f) DXIL_OPT_EACH2(f), f(3)
#define DXIL_OPT_EACH4(f) DXIL_OPT_EACH3(f), f(4)
#define DXIL_OPT_EACH5(f) DXIL_OPT_EACH4(f), f(5)
#define DXIL_OPT_EACH6(f) DXIL_OPT_EACH5(f), f(6)
#define DXIL_OPT_EACH7(f) DXIL_OPT_EACH6(f), f(7)
#define DXIL_OPT_EACH8(f) DXIL_OPT_EACH7(f), f(8)
#define DXIL_OPT_EACH9(f) DXIL_OPT_EACH8(f), f(9)
#define DXIL_OPT_EACH10(f) DXIL_OPT_EACH9(f), f(10)
#define DXIL_OPT_EACH11(f) DXIL_OPT_EACH10(f), f(11)
#define DXIL_OPT_EACH12(f) DXIL_OPT_EACH11(f), f(12)
#define DXIL_OPT_EACH13(f) DXIL_OPT_EACH12(f), f(13)
#define DXIL_OPT_EACH14(f) DXIL_OPT_EACH13(f), f(14)
#define DXIL_OPT_EACH15(f) DXIL_OPT_EACH14(f), f(15)
#define DXIL_OPT_EACH16(f) DXIL_OPT_EACH15(f), f(16)
#define DXIL_OPT_OVERLOAD(n)                                                                       \
  template <DXIL_OPT_EACH##n(DXIL_OPT_TYPE)>                                                       \
  void DxilOptBegin(DXIL_OPT_EACH##n(DXIL_OPT_PARAMETER)) {                                        \
    DxilOptBegin(), DXIL_OPT_EACH##n(DXIL_OPT_PASS);                                               \
  }
DXIL_OPT_OVERLOAD(1) DXIL_OPT_OVERLOAD(2) DXIL_OPT_OVERLOAD(3) DXIL_OPT_OVERLOAD(4)
DXIL_OPT_OVERLOAD(5) DXIL_OPT_OVERLOAD(6) DXIL_OPT_OVERLOAD(7) DXIL_OPT_OVERLOAD(8)
DXIL_OPT_OVERLOAD(9) DXIL_OPT_OVERLOAD(10) DXIL_OPT_OVERLOAD(11) DXIL_OPT_OVERLOAD(12)
DXIL_OPT_OVERLOAD(13) DXIL_OPT_OVERLOAD(14) DXIL_OPT_OVERLOAD(15) DXIL_OPT_OVERLOAD(16)

#define printf(format, ...)                                                                        \
  do {                                                                                             \
    DxilOptBegin(__VA_ARGS__);                                                                     \
    DXIL_OPT_STORE_TEXT(format)                                                                    \
    DxilOptMarker.Store(DXIL_OPT_PRINTF, __LINE__);                                                \
  } while (false)

#define assert(...)                                                                                \
  do {                                                                                             \
    DxilOptBegin(all(__VA_ARGS__));                                                                \
    DXIL_OPT_STORE_TEXT(#__VA_ARGS__)                                                              \
    DxilOptMarker.Store(DXIL_OPT_ASSERT, __LINE__);                                                \
  } while (false)

#endif
#endif
