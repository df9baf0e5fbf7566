' MATH(RAND) gives the sequence that the PicoMite core gives for the same seed.
Math Randomize 42
Print Math(Rand); Math(Rand)
