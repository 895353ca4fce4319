<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="io.github.espalier.Espalier.Order">
    <value nick="newest" value="0"/>
    <value nick="oldest" value="1"/>
    <value nick="sender" value="2"/>
    <value nick="title" value="3"/>
    <value nick="relevance" value="4"/>
  </enum>
  <schema id="io.github.espalier.Espalier" path="/io/github/espalier/Espalier/">
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Whether the sidebar shows</summary>
    </key>
    <key name="show-keywords" type="b">
      <default>true</default>
      <summary>Whether the sidebar’s keywords are unfolded</summary>
    </key>
    <key name="show-words" type="b">
      <default>true</default>
      <summary>Whether the sidebar’s words are unfolded</summary>
    </key>
    <key name="show-lattice" type="b">
      <default>true</default>
      <summary>Whether the diagram of groups shows above the list</summary>
    </key>
    <key name="lattice-view" type="s">
      <choices>
        <choice value="mix"/>
        <choice value="keywords"/>
        <choice value="people"/>
        <choice value="words"/>
        <choice value="dates"/>
        <choice value="kinds"/>
        <choice value="pinned"/>
      </choices>
      <default>'mix'</default>
      <summary>Which features the diagram of groups is drawn with</summary>
    </key>
    <key name="show-item-pane" type="b">
      <default>true</default>
      <summary>Whether the selected item shows beside the list</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 820)</default>
      <summary>The window’s width and height</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="pane-positions" type="(iii)">
      <default>(230, 0, 360)</default>
      <summary>The widths of the sidebar and the list, and the height of the groups</summary>
    </key>
    <key name="last-query" type="(ss)">
      <default>('', '')</default>
      <summary>The archive that was last open, and its query</summary>
    </key>
    <key name="order" enum="io.github.espalier.Espalier.Order">
      <default>'newest'</default>
      <summary>How the list is sorted</summary>
    </key>
    <key name="watch-sources" type="b">
      <default>true</default>
      <summary>Whether new items are read as they arrive</summary>
    </key>
    <key name="take-labels" type="b">
      <default>true</default>
      <summary>Whether a new source’s labels and folders become keywords</summary>
    </key>
    <key name="suggest-in-rows" type="b">
      <default>true</default>
      <summary>Whether rows of the list show a suggestion</summary>
    </key>
    <key name="show-hint" type="b">
      <default>true</default>
      <summary>Whether the hint for beginners shows</summary>
    </key>
  </schema>
</schemalist>
