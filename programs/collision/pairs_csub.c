/* CirclesBySquares of pairs.inc, in C. pairs_csub.inc is the output of
 *
 *   sh ../csub/build.sh pairs_csub.c 'CSUB FindCirclePairs INTEGER, FLOAT, FLOAT, FLOAT, INTEGER, INTEGER'
 */
#include "call_table.h"

/* Tests every pair of the circles 1 to `count`. Adds each collision to `hits` and `digest`, as SUB Hit
 * of stopwatch.inc does. */
void FindCirclePairs(const Integer *count, const Float *x, const Float *y, const Float *radius,
                     Integer *hits, Integer *digest)
{
    int last = *count;
    for (int i = 1; i < last; i++) {
        for (int j = i + 1; j <= last; j++) {
            Float dx = x[j] - x[i], dy = y[j] - y[i], reach = radius[j] + radius[i];
            if (dx * dx + dy * dy < reach * reach) {
                *hits += 1;
                *digest += (Integer)i * j * (i + j);
            }
        }
    }
}
