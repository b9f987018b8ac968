/* A part of bmlib_runtime.h: the vendor's calls that the library does not have. A file that uses
 * one compiles, and the linker then names the call. */

#ifndef OKK_BMLIB_ABSENT_H
#define OKK_BMLIB_ABSENT_H

/* NOLINTBEGIN: this is C, and the names are the vendor's. */

/* Sensors, clocks and the board. */
struct bm_misc_info {
  int pcie_soc_mode, ddr_ecc_enable;
  long long ddr0a_size, ddr0b_size, ddr1_size, ddr2_size;
  unsigned chipid;
  unsigned long chipid_bit_mask;
  unsigned driver_version;
  int domain_bdf, board_version, a53_enable;
};
bm_status_t bm_get_misc_info(bm_handle_t, struct bm_misc_info*);
bm_status_t bm_get_board_max_power(bm_handle_t, unsigned*),
    bm_get_board_power(bm_handle_t, unsigned*), bm_get_board_temp(bm_handle_t, unsigned*),
    bm_get_card_id(bm_handle_t, unsigned*), bm_get_chip_temp(bm_handle_t, unsigned*),
    bm_get_fan_speed(bm_handle_t, unsigned*), bm_get_tpu_current(bm_handle_t, unsigned*),
    bm_get_tpu_maxclk(bm_handle_t, unsigned*), bm_get_tpu_minclk(bm_handle_t, unsigned*),
    bm_get_tpu_volt(bm_handle_t, unsigned*);
bm_status_t bm_get_12v_atx(bm_handle_t, int*), bm_get_clk_tpu_freq(bm_handle_t, int*),
    bm_get_driver_version(bm_handle_t, int*), bm_get_dynfreq_status(bm_handle_t, int*),
    bm_get_status(bm_handle_t, int*);
bm_status_t bm_change_dynfreq_status(bm_handle_t, int), bm_set_clk_tpu_freq(bm_handle_t, int);
bm_status_t bm_get_board_name(bm_handle_t, char*), bm_get_sn(bm_handle_t, char*),
    bm_get_product_sn(char*);
bm_status_t bm_get_card_num(unsigned*), bm_get_chip_num_from_card(unsigned, unsigned*, unsigned*);
bm_status_t bm_get_ecc_correct_num(bm_handle_t, unsigned long*),
    bm_get_tpu_power(bm_handle_t, float*);

/* Counters and debugging. */
typedef struct bm_profile {
  unsigned long cdma_in_time, cdma_in_counter, cdma_out_time, cdma_out_counter, tpu_process_time,
      sent_api_counter, completed_api_counter;
} bm_profile_t;
typedef enum { PERF_MONITOR_GDMA, PERF_MONITOR_TPU } PERF_MONITOR_ID;
typedef struct bm_perf_monitor {
  long long buffer_start_addr;
  int buffer_size;
  PERF_MONITOR_ID monitor_id;
} bm_perf_monitor_t;
typedef void (*bmlib_api_dbg_callback)(int, int, int, const char*);
bm_status_t bm_get_profile(bm_handle_t, bm_profile_t*),
    bm_enable_perf_monitor(bm_handle_t, bm_perf_monitor_t*),
    bm_disable_perf_monitor(bm_handle_t, bm_perf_monitor_t*);
void bm_flush(bm_handle_t), bm_set_debug_mode(bm_handle_t, int),
    bmlib_set_api_dbg_callback(bmlib_api_dbg_callback),
    bmlib_log_set_callback(void (*)(const char*, int, const char*, va_list));

/* Heaps, and memory that is mapped, converted or on another chip. */
struct bm_heap_stat {
  unsigned mem_total, mem_avail, mem_used;
};
typedef struct bm_heap_stat_byte {
  unsigned heap_id;
  unsigned long long mem_total, mem_avail, mem_used, mem_start_addr;
} bm_heap_stat_byte_t;
typedef struct bm_dev_stat {
  int mem_total, mem_used, tpu_util, heap_num;
  struct bm_heap_stat heap_stat[4];
} bm_dev_stat_t;
bm_status_t bm_get_stat(bm_handle_t, bm_dev_stat_t*),
    bm_get_gmem_heap_id(bm_handle_t, bm_device_mem_t*, unsigned*),
    bm_get_gmem_total_heap_num(bm_handle_t, unsigned*),
    bm_get_gmem_heap_stat_byte_by_id(bm_handle_t, bm_heap_stat_byte_t*, unsigned);
unsigned long long bm_gmem_arm_reserved_request(bm_handle_t);
void bm_gmem_arm_reserved_release(bm_handle_t);
bm_status_t bm_mem_mmap_device_mem(bm_handle_t, bm_device_mem_t*, unsigned long long*),
    bm_mem_unmap_device_mem(bm_handle_t, void*, int),
    bm_mem_vir_to_phy(bm_handle_t, unsigned long long, unsigned long long*),
    bm_mem_flush_device_mem(bm_handle_t, bm_device_mem_t*),
    bm_mem_flush_partial_device_mem(bm_handle_t, bm_device_mem_t*, unsigned, unsigned),
    bm_mem_invalidate_device_mem(bm_handle_t, bm_device_mem_t*),
    bm_mem_invalidate_partial_device_mem(bm_handle_t, bm_device_mem_t*, unsigned, unsigned);
bm_status_t bm_mem_convert_system_to_device_coeff(bm_handle_t, bm_mem_desc_t*, bm_mem_desc_t, bool,
                                                  int);
bm_status_t bm_mem_convert_system_to_device_coeff_byte(bm_handle_t, bm_mem_desc_t*, bm_mem_desc_t,
                                                       bool, int);
bm_status_t bm_mem_convert_system_to_device_neuron(bm_handle_t, bm_mem_desc_t*, bm_mem_desc_t, bool,
                                                   int, int, int, int);
bm_status_t bm_mem_convert_system_to_device_neuron_byte(bm_handle_t, bm_mem_desc_t*, bm_mem_desc_t,
                                                        bool, int, int, int, int);
bm_status_t bm_memcpy_c2c(bm_handle_t, bm_handle_t, bm_device_mem_t, bm_device_mem_t, bool);

/* The older kernel interface, and the chip's Cortex-A53. */
bm_status_t bmkernel_launch(bm_handle_t, const void*, unsigned),
    bmkernel_load_lookup_table(bm_handle_t, const void*, unsigned);
bm_status_t bmcpu_start_cpu(bm_handle_t, char*, char*), bmcpu_sync_time(bm_handle_t),
    bmcpu_load_library(bm_handle_t, int, char*, int), bmcpu_close_process(bm_handle_t, int, int),
    bmcpu_set_log(bm_handle_t, unsigned, unsigned, int),
    bmcpu_get_log(bm_handle_t, int, char*, int),
    bmcpu_unmap_phys_addr(bm_handle_t, int, void*, int),
    bmcpu_exec_function_async(bm_handle_t, int, char*, void*, unsigned, unsigned long long*),
    bmcpu_exec_function_async_ext(bm_handle_t, int, char*, void*, unsigned, unsigned,
                                  unsigned long long*);
int bmcpu_open_process(bm_handle_t, unsigned, int),
    bmcpu_exec_function(bm_handle_t, int, char*, void*, unsigned, int),
    bmcpu_exec_function_ext(bm_handle_t, int, char*, void*, unsigned, unsigned, int),
    bmcpu_query_exec_function_result(bm_handle_t, unsigned long long, int);
void* bmcpu_map_phys_addr(bm_handle_t, int, void*, unsigned, int);

/* NOLINTEND */

#endif
