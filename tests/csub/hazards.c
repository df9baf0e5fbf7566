/* CSUBs that would hang a board, or that firmware 6.00 runs wrongly. `build` compiles them. */
#include "call_table.h"

// CSUB LoadWord INTEGER, INTEGER
void LoadWord(Integer *address, Integer *value) { *value = *(volatile uint32_t *)(uint32_t)*address; }

// CSUB StoreWord INTEGER, INTEGER
void StoreWord(Integer *address, Integer *value) { *(volatile uint32_t *)(uint32_t)*address = *value; }

// CSUB CopyLong INTEGER, INTEGER
void CopyLong(Integer *address, Integer *value) { *value = *(Integer *)(uint32_t)*address; }

// CFUNCTION Jump(INTEGER) INTEGER
Integer Jump(Integer *address) { return 1 + ((int (*)(void))(uint32_t)*address)(); }

// CFUNCTION Recurse(INTEGER) INTEGER
Integer Recurse(Integer *depth)
{
    volatile Integer remaining = *depth - 1;
    return remaining ? Recurse((Integer *)&remaining) + 1 : 1;
}

// CSUB PrintAt INTEGER
void PrintAt(Integer *address) { MMPrintString((char *)(uint32_t)*address); }

// CSUB CallBasic STRING
void CallBasic(String *statement) { RunBasicSub((char *)statement + 1); }

// CSUB Spin
void Spin(void) { for (;;) {} }

static void call_basic_from_hook(void) { RunBasicSub("Again\0"); }

// CSUB InstallHook INTEGER
void InstallHook(Integer *spins) { CFuncmSec = *spins ? Spin : call_basic_from_hook; }

// CSUB Restart
void Restart(void) { SoftReset(); }

// CFUNCTION Height
Integer Height(void) { return VRes; }

// CSUB CountDown INTEGER
void CountDown(Integer *count)
{
    for (int index = *count; index; index--)
        __asm__ volatile("");
}
