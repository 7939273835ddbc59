# Diagrams and their pictures.

picture-too-large = The picture would be { $width } × { $height } pixels, and the limit is { $side } a side and { $millions } million in all. Export it as PDF or SVG instead.
picture-not-encoded = The picture could not be written: { $cause }
picture-segment = Segment { $number }
picture-timer = Timer
picture-continued = { $title } (continued)
