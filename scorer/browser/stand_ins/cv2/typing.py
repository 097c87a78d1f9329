from typing import Any

from numpy.typing import NDArray

MatLike = NDArray[Any]
