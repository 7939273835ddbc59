## Distributions

random-bad-argument = В вызове { $call } аргумент «{ $argument }» равен { $value }, а он { $rule }
random-must-be-positive = должен быть больше 0
random-must-not-be-negative = не должен быть отрицательным
random-must-be-fraction = должен быть от 0 до 1
random-must-be-finite = должен быть конечным
random-must-reach-minimum = не должен быть меньше минимума
random-must-be-nearer = должен отличаться от минимума не больше чем на 4 миллиарда
random-must-lie-between = должен лежать между минимумом и максимумом. Мода указывается последней
