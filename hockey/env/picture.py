"""The play as an array of pixels, drawn with no display."""

import numpy as np
from numpy.typing import NDArray

from hockey.sim import State
from hockey.view import scene
from hockey.view.canvas import Canvas, Rect
from hockey.view.raster import Raster
from hockey.view.rink import Camera, draw_ice, draw_markings

SIZE = 800, 352  # pixels


def picture(raster: Raster, state: State) -> NDArray[np.uint8]:
    def draw(canvas: Canvas) -> None:
        camera = Camera.fit(Rect(0, 0, canvas.width, canvas.height))
        draw_ice(canvas, camera)
        draw_markings(canvas, camera)
        scene.draw_play(canvas, camera, state)

    return np.array(raster.picture(draw))
