// The calls of okk.h that issue no command. They are linked into the kernel and run on the control
// CPU, so they cost what their instructions cost.

#include "okk.h"

enum {
  NPU_COUNT = 64,
  LOCAL_BYTES_PER_NPU = 512 * 1024,
  LOCAL_START = 0x08000000,
  ALIGNMENT_BYTES = 128,
};

#define GLOBAL_START 0x100000000ull
// The CPU has 32-bit addresses. It sees the start of global memory in their upper half.
#define GLOBAL_WINDOW_START 0x80000000u
#define GLOBAL_WINDOW_BYTES 0x80000000u

void okk_set_id_node(void* node) { (void)node; }
void okk_get_id_node(void* node) { (void)node; }
void okk_enable_check_id_node(void) {}
void okk_disable_check_id_node(void) {}

int okk_npu_num(void) { return NPU_COUNT; }
unsigned int okk_eu_num(void) { return 32; }
unsigned int okk_local_mem_size_per_npu(void) { return LOCAL_BYTES_PER_NPU; }
unsigned int okk_local_mem_bank_per_npu(void) { return 8; }

unsigned long long okk_global_mem_start_addr(void) { return GLOBAL_START; }
unsigned int okk_local_mem_start_addr(void) { return LOCAL_START; }
unsigned int okk_l2_sram_start_addr(void) { return 0x100A2000; }
unsigned int okk_l2_sram_size(void) { return 2482176; }
unsigned int okk_dtcm_start_addr(void) { return 0x02020000; }
unsigned int okk_dtcm_size(void) { return 390144; }
unsigned int okk_lookup_table_start_addr(void) { return 0x323C00; }
unsigned int okk_lookup_table_size(void) { return 902144; }

unsigned char* okk_local_mem_addr(unsigned int idx, unsigned int addr) {
  return (unsigned char*)(LOCAL_START + idx * LOCAL_BYTES_PER_NPU + addr);
}

unsigned char* okk_l2_sram_addr(unsigned int addr) { return (unsigned char*)addr; }
unsigned char* okk_dtcm_addr(unsigned int addr) { return (unsigned char*)addr; }

unsigned char* okk_global_mem_addr(unsigned long long addr) {
  const bool cpu_can_reach_global_address = addr - GLOBAL_START < GLOBAL_WINDOW_BYTES;
  OKKERNEL_ASSERT(cpu_can_reach_global_address);
  return (unsigned char*)(GLOBAL_WINDOW_START + (unsigned int)addr);
}

int okk_start_npu_index(local_addr_t addr) { return addr / LOCAL_BYTES_PER_NPU; }

// Unsigned, so that the division is a shift: the CPU has no divide instruction.
int okk_channle_num_per_npu(int start_idx, int num_channels) {
  return (unsigned int)(start_idx + num_channels + NPU_COUNT - 1) / NPU_COUNT;
}

// `multiple` is a power of two.
static void local_stride(dim4* stride, int start_idx, const dim4* shape, int multiple) {
  const int channel = (shape->h * shape->w + multiple - 1) & -multiple;
  *stride = (dim4){channel * okk_channle_num_per_npu(start_idx, shape->c), channel, shape->w, 1};
}

void okk_128_byte_aligned_stride_for_32bit(dim4* stride, int start_idx, const dim4* shape) {
  local_stride(stride, start_idx, shape, ALIGNMENT_BYTES / 4);
}

void okk_128_byte_aligned_stride_for_16bit(dim4* stride, int start_idx, const dim4* shape) {
  local_stride(stride, start_idx, shape, ALIGNMENT_BYTES / 2);
}

void okk_128_byte_aligned_stride_for_8bit(dim4* stride, int start_idx, const dim4* shape) {
  local_stride(stride, start_idx, shape, ALIGNMENT_BYTES);
}

void okk_compact_stride(dim4* stride, int start_idx, const dim4* shape) {
  local_stride(stride, start_idx, shape, 1);
}

void okk_continuous_stride(dim4* stride, const dim4* shape) {
  const int channel = shape->h * shape->w;
  *stride = (dim4){channel * shape->c, channel, shape->w, 1};
}
