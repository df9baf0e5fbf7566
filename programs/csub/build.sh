#!/bin/sh
# Compiles C functions, and prints a CSUB or CFUNCTION block for each. It needs arm-none-eabi-gcc.
#
#   sh build.sh twice.c 'CSUB Twice INTEGER' > twice.inc
#
# Each argument after the file is the header of a block, which names the C function to compile. A
# block also gets the functions and constants that this one uses. CFLAGS replaces -O2.
set -eu
if [ $# -lt 2 ]; then
    echo "usage: sh build.sh FILE.c 'CSUB name [type, ...]'..." >&2
    exit 2
fi
source=$1
shift
build_directory=$(mktemp -d)
trap 'rm -r "$build_directory"' EXIT

# A block is loaded at any address, and is read-only on a board.
cat > "$build_directory/csub.ld" <<'END'
SECTIONS {
    .text 0 : { *(.text*) *(.rodata*) . = ALIGN(4); }
    .data : { *(.data*) *(.bss*) *(COMMON) *(.got .igot) }
    /DISCARD/ : { *(.ARM.exidx*) }
}
ASSERT(SIZEOF(.data) == 0, "a CSUB cannot have global or static variables, or tables of pointers")
END

echo "' Generated from $(basename "$source") by build.sh."
for header in "$@"; do
    name=$(echo "$header" | tr '(' ' ' | awk '{ print $2 }')
    # shellcheck disable=SC2086 # CFLAGS is a list of options.
    arm-none-eabi-gcc -mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard -mthumb -fPIE -ffreestanding \
        -fno-math-errno -falign-functions=4 -ffunction-sections -fdata-sections -Wall ${CFLAGS:--O2} \
        -I "$(dirname "$0")" -nostdlib -T "$build_directory/csub.ld" -Wl,--gc-sections \
        -Wl,--require-defined="$name",-e,"$name" -o "$build_directory/csub.elf" "$source" -lgcc
    arm-none-eabi-objcopy -O binary -j .text "$build_directory/csub.elf" "$build_directory/csub.bin"
    entry=$((0x$(arm-none-eabi-nm "$build_directory/csub.elf" | awk -v name="$name" '$3 == name { print $1 }')))
    if [ $((entry % 4)) -ne 0 ]; then
        echo "$name does not start at a word: give it __attribute__((aligned(4)))" >&2
        exit 1
    fi
    printf '\n%s\n  %08X\n' "$header" $((entry / 4))
    od -An -v -tx4 "$build_directory/csub.bin" | tr a-f A-F | xargs -n 8 echo ' '
    echo "END ${header%% *}"
done
