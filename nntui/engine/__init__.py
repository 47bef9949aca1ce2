"""The algorithms: plain numpy, no input or output."""

import warnings

# On Apple's Accelerate, numpy reports overflows in matrix products that had none.
warnings.filterwarnings("ignore", ".* encountered in (matmul|dot)", RuntimeWarning, r"nntui\.")
