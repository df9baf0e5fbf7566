Input "name, age"; n$, age%, missing
Line Input "rest: ", r$
Print n$; "|"; age%; missing; "|"; r$
