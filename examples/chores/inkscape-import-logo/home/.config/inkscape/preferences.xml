<!-- Otherwise Inkscape 1.2 asks how to import an SVG file, and does so even for its preview. -->
<inkscape version="1.2">
  <group id="dialogs">
    <group id="import" ask_svg="0" import_mode_svg="include"/>
  </group>
</inkscape>
