/* Stands in for a DLL that Rust's library needs and every Windows 10 has, but Wine 8 lacks. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T size) {
  return RtlGenRandom(bytes, (ULONG)size);
}
