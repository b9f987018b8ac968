/* Lays out a kernel. The grader writes target.ld, with the memory map and the list of calls. */

INCLUDE target.ld
ENTRY(okk_start)
EXTERN(okk_start)

PHDRS {
  code PT_LOAD;
  ram PT_LOAD;
}

SECTIONS {
  .text okk_code_start : {
    /* One "bx lr" for each call that leaves the CPU. */
    INCLUDE stubs.ld
    *.a:*(.text .text.*)
    okk_own_code_start = .;
    *(.text .text.*)
  } :code
  .rodata : { *(.rodata .rodata.*) }
  .init_array : ALIGN(4) {
    okk_constructors_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    okk_constructors_end = .;
  }

  .data okk_ram_start : { *(.data .data.*) LONG(0) } :ram
  .bss : { *(.bss .bss.* COMMON) }
  okk_heap_start = ALIGN(8);

  /* Messages name only the contestant's lines, and the libraries' tables would slow the link. */
  /DISCARD/ : { *.a:*(.debug*) *(.ARM.exidx* .ARM.extab* .fini_array*) }
}
