<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="collection" tilewidth="48" tileheight="64" tilecount="2" columns="0" objectalignment="top">
 <tileoffset x="6" y="-4"/>
 <tile id="0">
  <image width="48" height="64" source="tall.png"/>
  <objectgroup>
   <object id="1" x="12" y="4" width="34" height="14" rotation="30"><ellipse/></object>
   <object id="2" x="4" y="40" width="16" height="24"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <properties><property name="Solid" value="true"/></properties>
  <image width="40" height="20" source="slab.png"/>
 </tile>
</tileset>
