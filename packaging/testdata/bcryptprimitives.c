// Every Go program needs this one function of Windows 10, which Debian 12's Wine lacks.
// It is built for the test's own Wine prefix, and is in no release.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG size); // RtlGenRandom

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T size) {
	return SystemFunction036(buffer, (ULONG)size);
}
