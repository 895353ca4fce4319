<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <!-- Files are looked for in ui/, then in data/. -->
  <gresource prefix="/io/github/espalier/Espalier">
    <!-- The frame -->
    <file>style.css</file>
    <file alias="gtk/menus.ui">esp-menus.ui</file>
    <file>esp-shortcuts.ui</file>
    <file>esp-importer-bar.ui</file>
    <file>esp-item-header.ui</file>
    <file>esp-item-list.ui</file>
    <file>esp-item-toolbar.ui</file>
    <file>esp-list-header.ui</file>
    <file>esp-offer-bar.ui</file>
    <file>esp-preferences.ui</file>
    <file>esp-search-bar.ui</file>
    <file>esp-sources-page.ui</file>
    <file>esp-tick-list.ui</file>
    <file>esp-tick-page.ui</file>
    <file>esp-trouble-window.ui</file>
    <file>esp-welcome.ui</file>
    <file>esp-window.ui</file>

    <!-- The reader -->
    <file>esp-finder.ui</file>
    <file>esp-reader.ui</file>

    <!-- Documents and export -->
    <file>esp-export-dialog.ui</file>
    <file>esp-pages-view.ui</file>

    <!-- The lattice -->
    <file>esp-context-window.ui</file>
    <file>esp-lattice-pane.ui</file>

    <!-- Words -->

    <!-- Rules, consistency and learning -->
    <file>esp-audit-page.ui</file>
    <file>esp-concepts-view.ui</file>
    <file>esp-keyword-page.ui</file>
    <file>esp-learning-page.ui</file>
    <file>esp-rule-editor.ui</file>
    <file>esp-rules-page.ui</file>

    <!-- Icons -->
    <file alias="icons/scalable/apps/io.github.espalier.Espalier.svg">icons/io.github.espalier.Espalier.svg</file>
    <file alias="icons/scalable/apps/io.github.espalier.Espalier-symbolic.svg">icons/io.github.espalier.Espalier-symbolic.svg</file>
  </gresource>
</gresources>
