# Схемы и их изображения.

picture-too-large = Рисунок получился бы размером { $width } × { $height } пикселей, а допускается не больше { $side } по стороне и { $millions } млн всего. Экспортируйте его в PDF или SVG.
picture-not-encoded = Не удалось записать рисунок: { $cause }
picture-segment = Сегмент { $number }
picture-timer = Таймер
picture-continued = { $title } (продолжение)
