/* The CSUBs of calls.bas. tests/csub/build compiles them. */
#include "call_table.h"

// CSUB SumAll
void SumAll(Integer *sum, Integer *a, Integer *b, Integer *c, Integer *d, Integer *e, Integer *f, Integer *g, Integer *h, Integer *i)
{
    Integer *arguments[] = {a, b, c, d, e, f, g, h, i};
    *sum = 0;
    for (int index = 0; index < 9; index++)
        *sum = *sum * 10 + (arguments[index] ? *arguments[index] : 0);
}

// CSUB CopyBits
void CopyBits(Integer *to, Integer *from) { *to = *from; }

// CSUB Convert INTEGER, INTEGER, FLOAT, STRING
void Convert(Integer *result, Integer *integer, Float *real, String *text)
{
    *result = *integer * 1000000 + (int)(*real * 10) * 1000 + text[0] + text[200];
    *integer = 0;
}

// CSUB CopyElement
void CopyElement(String *to, String *array, Integer *offset) { memcpy(to, array + *offset, array[*offset] + 1); }

// CSUB KeepPointer
void KeepPointer(Integer *variable) { CFuncRam[63] = (int)variable; }

// CSUB IncrementKept
void IncrementKept(void) { ++*(Integer *)CFuncRam[63]; }

// CFUNCTION Product(INTEGER, INTEGER) INTEGER
Integer Product(Integer *a, Integer *b) { return *a * *b; }

// CFUNCTION Quotient() INTEGER
Integer Quotient(Integer *a, Integer *b) { return *a / *b; }

// CFUNCTION Third(FLOAT) FLOAT
int Third(Float *value)
{
    union { float real; int bits; } result = {*value / 3};
    return result.bits;
}

// CFUNCTION Reversed(STRING) STRING
String *Reversed(String *text)
{
    String *result = GetTempMemory(256);
    for (int index = 1; index <= text[0]; index++)
        result[index] = text[text[0] + 1 - index];
    result[0] = text[0];
    return result;
}

// CSUB CallBasic STRING, INTEGER
void CallBasic(String *statement, Integer *count)
{
    for (int index = 0; index < *count; index++)
        RunBasicSub((char *)statement + 1);
}

// CSUB RaiseError
void RaiseError(void) { error("$ % @ & ~", "text", -12, 'c', 255, 1234567890123LL); }
