"""Small files as Tiled and LDtk write them, for the tests to share."""

import json
from pathlib import Path

from PIL import Image

TILESET = """<tileset name="art" tilewidth="16" tileheight="8" tilecount="8" columns="8">
 <image source="art.png" width="128" height="8"/>
 <tile id="0" type="earth"/><tile id="1" type="stone"/><tile id="2" type="stone"/>
 <tile id="3" type="air"/>
 <tile id="4" type="Chest"><properties><property name="gold" type="int" value="5"/></properties></tile>
</tileset>"""

TEMPLATE = """<template><tileset firstgid="1" source="art.tsx"/>
 <object name="loot" gid="5" width="32" height="8">
  <properties><property name="locked" type="bool" value="true"/></properties>
 </object>
</template>"""

LEVEL = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="8"
  backgroundcolor="#102030" nextlayerid="8" nextobjectid="20">
 <editorsettings><export target="out.lua" format="lua"/></editorsettings>
 <properties><property name="music" value="drip"/></properties>
 <tileset firstgid="1" source="art/art.tsx"/>
 <imagelayer id="1" name="Sky" parallaxx="0.5"><image source="art/art.png"/></imagelayer>
 <!-- The rock -->
 <layer id="2" name="Walls" width="4" height="3" opacity="0.5">
  <properties><property name="collides" type="bool" value="true"/></properties>
  <data encoding="csv">0,0,0,0,1,2147483651,3,0,1,1,3,1</data>
 </layer>
 <layer id="3" name="Front" width="4" height="3"><data encoding="csv">4,0,0,0,0,0,0,0,0,2,0,0</data></layer>
 <layer id="4" name="Draft" width="4" height="3" visible="0">
  <data encoding="csv">8,8,8,8,0,0,0,0,0,0,0,0</data>
 </layer>
 <group id="5" name="Things" offsetx="16">
  <objectgroup id="6" name="Actors" offsety="4" color="#ff0000">
   <object id="1" name="hero" type="spawn" x="8" y="4"><point/></object>
   <object id="2" name="door" x="16" y="0" width="16" height="16" rotation="45" visible="0">
    <properties>
     <property name="key" type="object" value="1"/>
     <property name="note">two
lines</property>
     <property name="number" value="007"/>
     <property name="open" type="bool" value="false"/>
     <property name="sound" type="file" value="creak.wav"/>
     <property name="speed" type="float" value="2"/>
     <property name="tint" type="color" value="#ff102030"/>
     <property name="uses" type="int" value="-3"/>
    </properties>
   </object>
  </objectgroup>
 </group>
 <objectgroup id="7" name="Scenery">
  <object id="3" x="0" y="0" width="32" height="8"><ellipse/></object>
  <object id="4" x="16" y="8"><polygon points="0,0 16,0 -8,4"/></object>
  <object id="5" x="16" y="8"><polyline points="0,0 32,8"/></object>
  <object id="6" x="0" y="16" width="64" height="8"><text pixelsize="8" bold="1">a &lt; b</text></object>
  <object id="7" gid="2147483653" x="32" y="24" width="16" height="16"/>
  <object id="8" gid="5" x="32" y="8" width="16" height="16" rotation="90"/>
  <object id="9" template="art/chest.tx" x="16" y="16">
   <properties><property name="gold" type="int" value="9"/></properties>
  </object>
 </objectgroup>
</map>"""


def write_tiled_level(name="level.tmx"):
    """A map with art of its own, several layers, and an object of every shape. Its tiles are not square."""
    Path("art").mkdir(exist_ok=True)
    Image.new("RGB", (128, 8), "red").save("art/art.png")
    Path("art/art.tsx").write_text(TILESET)
    Path("art/chest.tx").write_text(TEMPLATE)
    Path(name).write_text(LEVEL)
    return name


def ldtk_layer(name, kind, size=8, **keys):
    common = {"__identifier": name, "__type": kind, "__gridSize": size, "visible": True, "layerDefUid": 1}
    return common | {"__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0} | keys


def int_grid(rows, name="Rock", **keys):
    cells = [value for row in rows for value in row]
    return ldtk_layer(name, "IntGrid", __cWid=len(rows[0]), __cHei=len(rows), intGridCsv=cells, **keys)


def entities(*nodes, **keys):
    return ldtk_layer("Actors", "Entities", entityInstances=list(nodes), **keys)


def entity(name, px, pivot=(0, 0), size=(8, 8), **fields):
    """Each field is given as (type, value)."""
    listed = [
        {"__identifier": key, "__type": kind, "__value": value} for key, (kind, value) in fields.items()
    ]
    node = {"__identifier": name, "iid": f"{name}-iid", "px": px, "__pivot": pivot, "fieldInstances": listed}
    return node | {"width": size[0], "height": size[1]}


def ldtk_level(name, *layers, at=(0, 0), size=(16, 16), **keys):
    """Its layers are given from the top down."""
    place = {"worldX": at[0], "worldY": at[1], "worldDepth": 0, "pxWid": size[0], "pxHei": size[1]}
    return {"identifier": name, **place, "fieldInstances": [], "layerInstances": list(layers)} | keys


def write_ldtk(*levels, **keys):
    values = [{"value": n, "identifier": name} for n, name in enumerate(["Stone", "gold", "Water", None], 1)]
    project = {"defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "worldLayout": "Free", "worlds": []}
    Path("a.ldtk").write_text(json.dumps(project | {"levels": levels} | keys), "utf-8-sig")
    return "a.ldtk"
