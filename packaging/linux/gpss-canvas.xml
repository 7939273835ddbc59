<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gpss-diagram">
    <comment>GPSS diagram</comment>
    <comment xml:lang="ru">Схема GPSS</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gpss-canvas"/>
    <glob pattern="*.gpsd"/>
    <magic>
      <match type="string" offset="0" value="GpssDiagram("/>
    </magic>
  </mime-type>
  <mime-type type="application/x-gpss-model">
    <comment>GPSS model</comment>
    <comment xml:lang="ru">Модель GPSS</comment>
    <icon name="gpss-canvas"/>
    <glob pattern="*.gps"/>
    <glob pattern="*.gpss"/>
  </mime-type>
</mime-info>
