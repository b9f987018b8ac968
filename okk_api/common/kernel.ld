/* Lays out a kernel. The grader writes target.ld, the memory map, and stubs.ld, the list of calls.
   Their paths keep a kernel's files of those names out. The first rule that matches a section takes it. */

INCLUDE ../okk_api/target.ld
ENTRY(okk_start)
EXTERN(okk_start)

PHDRS {
  code PT_LOAD;
  ram PT_LOAD;
}

SECTIONS {
  /* Messages name only the contestant's lines, and the libraries' tables would slow the link. */
  /DISCARD/ : { *.a:*(.debug*) *(.ARM.exidx* .ARM.extab* .fini_array*) }

  .text okk_code_start : {
    /* One "bx lr" for each call that leaves the CPU. */
    INCLUDE ../okk_api/stubs.ld
    *.a:*(.text .text.*)
    okk_own_code_start = .;
    INPUT_SECTION_FLAGS(SHF_EXECINSTR) *(*)
  } :code
  .rodata : {
    *.a:*(.rodata .rodata.*)
    okk_own_rodata_start = .;
    INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*)
    okk_own_rodata_end = .;
  }
  .init_array : ALIGN(4) {
    okk_constructors_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    okk_constructors_end = .;
  }

  /* The word keeps the segment in its place when the kernel has no variables. */
  .data okk_ram_start : {
    *.a:*(.data .data.*)
    LONG(0)
    okk_own_data_start = .;
    *(.data .data.*)
    okk_own_data_end = .;
  } :ram
  .bss : {
    *.a:*(.bss .bss.* COMMON)
    okk_own_bss_start = .;
    *(.bss .bss.* COMMON)
    okk_own_bss_end = .;
  }
  .other_data : { INPUT_SECTION_FLAGS(SHF_ALLOC) *(*) }
  okk_heap_start = ALIGN(8);
}
