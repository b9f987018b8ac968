// The vendor's library for host programs, which some kernels include without need. They compile.
// Using one of its calls or main types is a compile error that says why.

#ifndef BMLIB_RUNTIME_H
#define BMLIB_RUNTIME_H

// Kernels get NULL and size_t through the vendor's header.
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define OKK_HOST_ONLY \
  __attribute__((unavailable("the legacy bmlib_runtime.h API is not supported; use okk.h")))

typedef OKK_HOST_ONLY int bm_device_mem_t, bm_handle_t, bm_status_t, bm_system_mem_t;

OKK_HOST_ONLY int bm_change_dynfreq_status(), bm_dev_free(), bm_dev_getcount(), bm_dev_query(),
    bm_dev_request(), bm_device_sync(), bm_disable_perf_monitor(), bm_enable_perf_monitor(),
    bm_flush(), bm_free_device(), bm_get_12v_atx(), bm_get_board_max_power(), bm_get_board_name(),
    bm_get_board_power(), bm_get_board_temp(), bm_get_card_id(), bm_get_card_num(),
    bm_get_chip_num_from_card(), bm_get_chip_temp(), bm_get_chipid(), bm_get_clk_tpu_freq(),
    bm_get_devid(), bm_get_driver_version(), bm_get_dynfreq_status(), bm_get_ecc_correct_num(),
    bm_get_fan_speed(), bm_get_gmem_heap_id(), bm_get_gmem_heap_stat_byte_by_id(),
    bm_get_gmem_total_heap_num(), bm_get_last_api_process_time_us(), bm_get_misc_info(),
    bm_get_product_sn(), bm_get_profile(), bm_get_sn(), bm_get_stat(), bm_get_status(),
    bm_get_tpu_current(), bm_get_tpu_maxclk(), bm_get_tpu_minclk(), bm_get_tpu_power(),
    bm_get_tpu_volt(), bm_gmem_arm_reserved_release(), bm_gmem_arm_reserved_request(),
    bm_handle_sync(), bm_malloc_device_byte(), bm_malloc_device_byte_heap(),
    bm_malloc_device_byte_heap_mask(), bm_malloc_device_dword(), bm_malloc_neuron_device(),
    bm_mem_convert_system_to_device_coeff(), bm_mem_convert_system_to_device_coeff_byte(),
    bm_mem_convert_system_to_device_neuron(), bm_mem_convert_system_to_device_neuron_byte(),
    bm_mem_flush_device_mem(), bm_mem_flush_partial_device_mem(), bm_mem_from_device(),
    bm_mem_from_system(), bm_mem_get_device_addr(), bm_mem_get_device_size(),
    bm_mem_get_system_addr(), bm_mem_get_type(), bm_mem_invalidate_device_mem(),
    bm_mem_invalidate_partial_device_mem(), bm_mem_mmap_device_mem(), bm_mem_null(),
    bm_mem_set_device_addr(), bm_mem_set_device_size(), bm_mem_set_system_addr(),
    bm_mem_unmap_device_mem(), bm_mem_vir_to_phy(), bm_memcpy_c2c(), bm_memcpy_d2d(),
    bm_memcpy_d2d_byte(), bm_memcpy_d2d_stride(), bm_memcpy_d2s(), bm_memcpy_d2s_partial(),
    bm_memcpy_d2s_partial_offset(), bm_memcpy_s2d(), bm_memcpy_s2d_partial(),
    bm_memcpy_s2d_partial_offset(), bm_memset_device(), bm_memset_device_ext(),
    bm_set_clk_tpu_freq(), bm_set_debug_mode(), bm_set_device_mem(), bm_thread_sync(),
    bmcpu_close_process(), bmcpu_exec_function(), bmcpu_exec_function_async(),
    bmcpu_exec_function_async_ext(), bmcpu_exec_function_ext(), bmcpu_get_log(),
    bmcpu_load_library(), bmcpu_map_phys_addr(), bmcpu_open_process(),
    bmcpu_query_exec_function_result(), bmcpu_set_log(), bmcpu_start_cpu(), bmcpu_sync_time(),
    bmcpu_unmap_phys_addr(), bmkernel_launch(), bmkernel_load_lookup_table(), bmlib_log(),
    bmlib_log_get_level(), bmlib_log_set_callback(), bmlib_log_set_level(),
    bmlib_set_api_dbg_callback(), okkernel_launch_async(), okkernel_launch_sync(),
    okkernel_load_firmware(), okkernel_sync();

#endif  // BMLIB_RUNTIME_H
