## Distributions

random-bad-argument = In { $call }, “{ $argument }” is { $value }, but it { $rule }
random-must-be-positive = must be greater than 0
random-must-not-be-negative = must not be negative
random-must-be-fraction = must be from 0 to 1
random-must-be-finite = must be finite
random-must-reach-minimum = must not be less than the minimum
random-must-be-nearer = must be within 4 billion of the minimum
random-must-lie-between = must lie between the minimum and the maximum. The mode comes last
