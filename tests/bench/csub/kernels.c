/* The kernels of csub.py. Each takes a result and 1 MB of memory. tests/csub/build compiles them. */
#include "call_table.h"

// CSUB Sieve
void Sieve(Integer *result, uint8_t *is_composite)
{
    for (int round = 1; round <= 250; round++) {
        *result = 0;
        for (int number = 2; number < 16000; number++) {
            if (is_composite[number] == round)
                continue;
            ++*result;
            for (int multiple = 2 * number; multiple < 16000; multiple += number)
                is_composite[multiple] = round;
        }
    }
}

// CSUB Crc32
void Crc32(Integer *result)
{
    uint32_t crc = ~0u;
    for (int index = 0; index < 1500000; index++) {
        crc ^= index & 255;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    *result = ~crc;
}

static void sort_range(int *low, int *high)
{
    while (low < high) {
        int pivot = low[(high - low) / 2], *left = low, *right = high;
        while (left <= right) {
            while (*left < pivot) left++;
            while (*right > pivot) right--;
            if (left <= right) {
                int swapped = *left;
                *left++ = *right;
                *right-- = swapped;
            }
        }
        sort_range(low, right);
        low = left;
    }
}

// CSUB Quicksort
void Quicksort(Integer *result, int *values)
{
    uint32_t seed = 1;
    for (int round = 0; round < 200; round++) {
        for (int index = 0; index < 3000; index++)
            values[index] = (seed = seed * 1664525 + 1013904223) >> 8;
        sort_range(values, values + 2999);
        *result += values[round];
    }
}

// CSUB Collatz
void Collatz(Integer *result)
{
    for (int start = 1; start < 70000; start++)
        for (Integer value = start; value != 1; ++*result)
            value = value % 2 ? 3 * value + 1 : value / 2;
}

// CSUB Mandelbrot
void Mandelbrot(Integer *result)
{
    for (int row = 0; row < 400; row++) {
        for (int column = 0; column < 600; column++) {
            Float real = column / 200.0 - 2, imaginary = row / 200.0 - 1, x = 0, y = 0;
            int count = 0;
            for (; count < 64 && x * x + y * y < 4; count++) {
                Float next_x = x * x - y * y + real;
                y = 2 * x * y + imaginary;
                x = next_x;
            }
            *result += count;
        }
    }
}

// CSUB Gravity
void Gravity(Integer *result, Float (*bodies)[4])
{
    for (int index = 0; index < 50; index++)
        bodies[index][0] = index * 37 % 101, bodies[index][1] = index * 53 % 97;
    for (int step = 0; step < 1000; step++) {
        for (int i = 0; i < 50; i++) {
            for (int j = 0; j < 50; j++) {
                Float dx = bodies[j][0] - bodies[i][0], dy = bodies[j][1] - bodies[i][1];
                Float square = dx * dx + dy * dy + 1, pull = 0.01 / (square * __builtin_sqrt(square));
                bodies[i][2] += dx * pull;
                bodies[i][3] += dy * pull;
            }
            bodies[i][0] += bodies[i][2];
            bodies[i][1] += bodies[i][3];
        }
    }
    *result = (int)(bodies[0][0] * 1000);
}
