<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <!-- Files are looked for in ui/, then in data/. -->
  <gresource prefix="/io/github/espalier/Espalier">
    <!-- The frame -->
    <file>style.css</file>
    <file alias="gtk/menus.ui">esp-menus.ui</file>
    <file>esp-window.ui</file>

    <!-- The reader -->
    <file>esp-finder.ui</file>
    <file>esp-reader.ui</file>

    <!-- Documents and export -->

    <!-- The lattice -->

    <!-- Words -->

    <!-- Rules, consistency and learning -->

    <!-- Icons -->
    <file alias="icons/scalable/apps/io.github.espalier.Espalier.svg">icons/io.github.espalier.Espalier.svg</file>
    <file alias="icons/scalable/apps/io.github.espalier.Espalier-symbolic.svg">icons/io.github.espalier.Espalier-symbolic.svg</file>
  </gresource>
</gresources>
