// What every kernel needs, whatever its device: registration, logging and assertions.

#ifndef OKK_KERNEL_H
#define OKK_KERNEL_H

// A kernel. Its argument points to the problem's parameter struct.
typedef void (*okk_kernel_func_t)(const void* args);

// Offers `func` to the grader under its own name, which selects the problem. Use it at file scope.
#define OKKERNEL_FUNC_REGISTER(func)                                   \
  __attribute__((constructor)) void okk_kernel_register_##func(void) { \
    okk_register_kernel_func(#func, func);                             \
  }

// Logs like printf. Formatting runs on the control CPU, so it costs cycles.
#define OKKERNEL_LOG(format, ...) fw_log(0, (char*)(format), ##__VA_ARGS__)

// Ends the run with a runtime_error if the condition is false. Under the rules of 2022 a BM1684
// kernel logs the failure and goes on, as on the chip. NDEBUG does not turn it off.
#define OKKERNEL_ASSERT(condition)                      \
  do {                                                  \
    if (!(condition)) okk_assertion_failed(#condition); \
  } while (0)

// Only a constructor can register a kernel.
void okk_register_kernel_func(const char* name, okk_kernel_func_t func);

// Logs the names of the registered kernels.
void okk_dump_registered_kernel_funcs(void);

// Logs like printf, at any level.
__attribute__((format(printf, 2, 3))) void fw_log(int level, char* format, ...);

// Not on the chip: what OKKERNEL_ASSERT calls.
void okk_assertion_failed(const char* condition);

// A BM1684 kernel that calls one of these would not build for the real chip.
#ifdef OKK_H
#define OKK_GRADER_ONLY __attribute__((warning("only the grader has this function")))
#else
#define OKK_GRADER_ONLY
#endif

// Logs `size` bytes as they are.
OKK_GRADER_ONLY void okk_log_bytes(const char* bytes, unsigned int size);

// Ends the run with a runtime_error, whose message joins the two texts.
OKK_GRADER_ONLY __attribute__((noreturn)) void okk_abort(const char* cause, const char* detail);

#endif  // OKK_KERNEL_H
