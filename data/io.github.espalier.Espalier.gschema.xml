<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.espalier.Espalier" path="/io/github/espalier/Espalier/">
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Whether the sidebar shows</summary>
    </key>
    <key name="show-lattice" type="b">
      <default>true</default>
      <summary>Whether the diagram of groups shows above the list</summary>
    </key>
    <key name="show-item-pane" type="b">
      <default>true</default>
      <summary>Whether the selected item shows beside the list</summary>
    </key>
  </schema>
</schemalist>
