<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="12" tilecount="1" columns="1" objectalignment="center"><image source="stone.png" width="16" height="12"/></tileset>
