/* The Colour Maximite 2 firmware's functions and variables, for CSUBs written in C. */
#pragma once

#include <stdint.h>

/* The types that a CSUB's arguments point to. A STRING is a length byte followed by its bytes. */
typedef int64_t Integer;
typedef double Float;
typedef uint8_t String;

/* A slot of the table holds the address of a function, of a pointer to one, or of a variable. */
#define SLOT(offset) (*(const uint32_t *)(0x080002A0 + (offset)))
#define FUNCTION(offset, result, ...) ((result (*)(__VA_ARGS__))SLOT(offset))
#define POINTER(offset, ...) (*(void (**)(__VA_ARGS__))SLOT(offset))
#define VARIABLE(offset, type) (*(type volatile *)SLOT(offset))

/* Console and text. */
#define putConsole FUNCTION(0x04, void, int byte)
#define getConsole FUNCTION(0x08, int, void)
#define MMPrintString FUNCTION(0x20, void, const char *text)
#define IntToStr FUNCTION(0x24, void, char *text, Integer value, int base)
#define FloatToStr FUNCTION(0x70, void, char *text, Float value, int width, int decimals, int pad)

/* Control. The text of RunBasicSub ends with two NULs. */
#define CheckAbort FUNCTION(0x28, void, void)
#define SoftReset FUNCTION(0x54, void, void)
#define error FUNCTION(0x58, void, const char *format, ...)
#define RunBasicSub FUNCTION(0x74, void, const char *text)
#define RoutineChecks FUNCTION(0x9C, void, void)
#define CFuncmSec VARIABLE(0x78, void *)
#define CSubComplete VARIABLE(0xEC, int)

/* Time. */
#define uSec FUNCTION(0x00, void, unsigned microseconds)
#define uSecTimer FUNCTION(0xBC, uint64_t, void)
#define FastTimer FUNCTION(0xC8, uint64_t, void)
#define TicksPerUsec VARIABLE(0xCC, int)

/* Memory. CFuncRam is 64 words that all CSUBs share. */
#define GetMemory FUNCTION(0x2C, void *, unsigned size)
#define GetTempMemory FUNCTION(0x30, void *, unsigned size)
#define FreeMemory FUNCTION(0x34, void, void *memory)
#define memcpy FUNCTION(0xA4, void, void *to, const void *from, unsigned size)
#define CFuncRam (&VARIABLE(0x7C, int))
#define ProgMemory VARIABLE(0x5C, uint8_t *)
#define vartbl VARIABLE(0x60, uint8_t *)
#define varcnt VARIABLE(0x64, int)
#define Option (&VARIABLE(0xB0, uint8_t))

/* Arithmetic. */
#define IntToFloat FUNCTION(0xA8, Float, Integer value)
#define FloatToInt FUNCTION(0xAC, Integer, Float value)
#define Sine FUNCTION(0xD4, Float, Float radians)

/* Drawing, on the write page. A fill or background of -1 is none. */
#define DrawPixel FUNCTION(0x98, void, int x, int y, int colour)
#define DrawLine FUNCTION(0x40, void, int x1, int y1, int x2, int y2, int width, int colour)
#define DrawRectangle POINTER(0x38, int x1, int y1, int x2, int y2, int colour)
#define DrawCircle FUNCTION(0xDC, void, int x, int y, int radius, int width, int colour, int fill, Float aspect)
#define DrawTriangle FUNCTION(0xE0, void, int x1, int y1, int x2, int y2, int x3, int y3, int colour, int fill)
#define DrawBitmap POINTER(0x3C, int x, int y, int width, int height, int scale, int colour, int background, const void *bits)
#define DrawBuffer POINTER(0x68, int x1, int y1, int x2, int y2, const void *colours, int flags)
#define ReadBuffer POINTER(0x6C, int x1, int y1, int x2, int y2, void *colours)
#define DrawBufferFast POINTER(0x8C, int x1, int y1, int x2, int y2, const void *pixels)
#define ReadBufferFast POINTER(0x90, int x1, int y1, int x2, int y2, void *pixels)
#define MoveBuffer FUNCTION(0x94, void, int x1, int y1, int x2, int y2, int width, int height, int flip)
#define ScrollLCD POINTER(0x80, int rows_up, int blanks)
#define ScrollBufferV POINTER(0x84, int rows_up, int blanks)
#define ScrollBufferH POINTER(0x88, int columns_right)
#define GetPageAddress FUNCTION(0xA0, uint8_t *, int page)
#define map FUNCTION(0xD0, int, int rgb332)
#define HRes VARIABLE(0x4C, int)
#define VRes VARIABLE(0x50, int)
#define VideoColour VARIABLE(0xD8, int)
#define ReadPageAddress VARIABLE(0xB4, uint8_t *)
#define WritePageAddress VARIABLE(0xB8, uint8_t *)
#define FontTable (&VARIABLE(0x44, uint8_t *))

/* Pins. */
#define ExtCfg FUNCTION(0x0C, void, int pin, int mode, int option)
#define ExtSet FUNCTION(0x10, void, int pin, Integer level)
#define ExtInp FUNCTION(0x14, Integer, int pin)
#define PinSetBit FUNCTION(0x18, void, int pin, int operation)
#define PinRead FUNCTION(0x1C, int, int pin)
#define ExtCurrentConfig (&VARIABLE(0x48, int))
#define CFuncInt1 VARIABLE(0xC0, void *)
#define CFuncInt2 VARIABLE(0xC4, void *)
#define CFuncInt3 VARIABLE(0xE4, void *)
#define CFuncInt4 VARIABLE(0xE8, void *)
