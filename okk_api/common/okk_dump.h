// What lies behind each device's OKK_DUMP. A kernel does not use this file itself.
//
// The build that is checked and timed evaluates no OKK_DUMP. To show them, the grader builds the
// kernel a second time, and only that build can link okk_dump_tensor.

#ifndef OKK_DUMP_H
#define OKK_DUMP_H

typedef struct {
  char name[32];
  int format;  // The device's own constant.
  unsigned int address;
  int shape[4];
  int has_stride;
  int stride[4];
} okk_dump_request_t;

void okk_dump_tensor(const okk_dump_request_t* request);

static inline int okk_send_dump(const char* name, okk_dump_request_t request) {
  for (unsigned i = 0; name && name[i] && i < sizeof request.name; ++i) request.name[i] = name[i];
  okk_dump_tensor(&request);
  return 0;
}

#ifdef OKK_BUILD_WITH_DUMPS
#define OKK_IF_DUMPING(call) ((void)(call))
#else
#define OKK_IF_DUMPING(call) ((void)sizeof(call))
#endif

#endif  // OKK_DUMP_H
