"""How C is compiled for the control CPU, for the runtime here and for kernels alike."""

TARGET_COMPILER = "arm-none-eabi-gcc"

TARGET_FLAGS = "-std=gnu99 -Os -g -mcpu=arm926ej-s -mfpu=vfp -mfloat-abi=softfp -fno-short-enums"
