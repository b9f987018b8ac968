"""How C is compiled for the control CPU, for the runtime here and for kernels alike."""

TARGET_COMPILER = "arm-none-eabi-gcc"

# -g1 gives lines and inlined calls. Describing variables too would take a fifth of the time.
TARGET_FLAGS = "-std=gnu99 -Os -g1 -mcpu=arm926ej-s -mfpu=vfp -mfloat-abi=softfp -fno-short-enums"
