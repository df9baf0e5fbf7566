/* The CSUBs of call_table.bas. tests/csub/build compiles them. */
#include "call_table.h"

static void print_integer(Integer value, int base)
{
    char text[72];
    IntToStr(text, value, base);
    putConsole(' ');
    MMPrintString(text);
}

static void print_float(Float value, int width, int decimals, int pad)
{
    char text[72];
    FloatToStr(text, value, width, decimals, pad);
    putConsole(' ');
    MMPrintString(text);
}

// CSUB PrintNumbers
void PrintNumbers(void)
{
    print_integer(-1234567890123, 10);
    print_integer(-2, 16);
    print_integer(5, 2);
    print_float(-3.14159, 5, 2, '*');
    print_float(1234.5, 0, -3, ' ');
    print_float(0.125, 0, 999, ' ');
    print_float(Sine(0.5), 0, 9, ' ');
    print_float(IntToFloat(1LL << 40), 0, 0, ' ');
    print_integer(FloatToInt(-2.5), 10);
    print_integer(map(0xA5), 16);
    print_integer(getConsole(), 10);
}

// CSUB PrintVariables
void PrintVariables(void)
{
    print_integer(HRes, 10);
    print_integer(VideoColour, 10);
    print_integer((uint32_t)GetPageAddress(1), 16);
    print_integer(WritePageAddress == GetPageAddress(3), 10);
    print_integer(ReadPageAddress == WritePageAddress, 10);
    print_integer(FontTable[0][0] * 100 + FontTable[0][1], 10);
}

// CSUB PrintOptions
void PrintOptions(void)
{
    print_integer(Option[1], 10);
    print_integer(*(int *)(Option + 8), 10);
    print_integer(*(int *)(Option + 12) & 0xFFFFFF, 16);
    print_integer(varcnt, 10);
}

// CSUB UseMemory
void UseMemory(void)
{
    char *first = GetMemory(1000);
    print_integer(first[999], 10);
    memcpy(first, " copied", 8);
    MMPrintString(first);
    FreeMemory(first);
    char *second = GetMemory(1000);
    print_integer(second == first, 10);
    print_integer(second[0], 10);
    FreeMemory(second);
}

// CSUB MeasureDelay
void MeasureDelay(void)
{
    uint32_t start = uSecTimer(), first_tick = FastTimer();
    uSec(5000);
    print_integer(((uint32_t)uSecTimer() - start + 500) / 1000, 10);
    print_integer((((uint32_t)FastTimer() - first_tick) / TicksPerUsec + 500) / 1000, 10);
    CheckAbort();
    RoutineChecks();
}

// CSUB UsePins
void UsePins(void)
{
    ExtCfg(11, 8, 0);
    ExtSet(11, 1);
    print_integer(ExtCurrentConfig[11], 10);
    print_integer(ExtInp(11), 10);
    PinSetBit(11, 7);
    print_integer(PinRead(11), 10);
    PinSetBit(11, 6);
    print_integer(ExtInp(12), 10);
}

// CSUB DrawShapes
void DrawShapes(void)
{
    DrawRectangle(30, 20, -5, 3, 0xF4080C0);
    DrawLine(0, 40, 60, 25, 1, 0xFFF0000);
    DrawLine(5, 45, 50, 45, 3, 0xF00FF00);
    DrawCircle(60, 20, 12, 2, 0xFFFFF00, 0xF0000FF, 1.5);
    DrawCircle(20, 55, 8, 1, 0xFFF00FF, -1, 1.0);
    DrawTriangle(50, 50, 90, 60, 70, 35, 0xFFFFFFF, 0xFFF8000);
    DrawBitmap(2, 2, 8, 3, 2, 0xFFFFFFF, -1, "\x81\x5A\xF0");
    DrawPixel(95, 71, 0xF00FFFF);
    DrawPixel(-1, 0, 0xF00FFFF);
}

// CSUB CopyPixels
void CopyPixels(void)
{
    char *buffer = GetTempMemory(4000);
    ReadBufferFast(50, 10, 69, 24, buffer);
    DrawBufferFast(-4, 50, 15, 64, buffer);
    MoveBuffer(0, 0, 70, 2, 20, 10, 1);
    DrawBuffer(41, 61, 40, 60, "\xFF\0\0\0\xFF\0\0\0\xFF\xFF\xFF\0", 0);
    DrawBuffer(44, 60, 45, 60, "\xFF\0\0\xFF\0\xFF\0\x10", 0x87);
    ReadBuffer(40, 60, 40, 61, buffer);
    for (int index = 0; index < 6; index++)
        print_integer(buffer[index] >> 6, 10);
}

// CSUB Checksum
void Checksum(Integer *result)
{
    uint32_t sum = 0, row_size = HRes * (VideoColour == 8 ? 1 : 2);
    for (const uint8_t *page = WritePageAddress, *end = page + 80 * row_size; page < end; page++)
        sum = sum * 31 + *page;
    *result = sum;
}

// CSUB ScrollPage
void ScrollPage(void)
{
    ScrollBufferV(3, 1);
    ScrollBufferH(6);
    ScrollLCD(-5, 0);
    ScrollBufferH(-2);
}

static void count_tick(void)
{
    if (++CFuncRam[0] == 20) {
        CFuncmSec = 0;
        CSubComplete = 1;
    }
}

// CSUB StartTicks
void StartTicks(Integer *waits)
{
    CFuncRam[0] = 0;
    CFuncmSec = count_tick;
    while (*waits && CFuncRam[0] < 20) {}
}
