' MATH COLLIDE gives the same pairs by every method, as subscripts. Touching is not colliding.
#Include "../try.inc"
Option Base 1
Dim x(4) = (0, 10, 19, 5), y%(4), r(4) = (5, 5, 5, 1), pairs%(6), few%(5)
Math Collide Circles x(), y%(), r(), pairs%(), n%
Print n%; " "; : Math V_Print pairs%()
Math Set 10, r()
Math Collide Boxes x(), y%(), r(), r(), pairs%(), n%, Brute : Math V_Print pairs%()
Math Set 0, pairs%()
Math Collide Boxes x(), y%(), r(), r(), pairs%(), n%, Quadtree : Math V_Print pairs%()
Try "Math Collide Boxes x(), y%(), r(), r(), few%(), n%, Parallel"
Try "Math Collide Circles x(), few%(), r(), pairs%(), n%"
x(3) = 1e308 * 10 - 1e308 * 10
Try "Math Collide Circles x(), y%(), r(), pairs%(), n%, Grid"
