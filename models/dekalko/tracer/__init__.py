"""From a photo to the strokes that trace it."""
