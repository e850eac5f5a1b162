"""Blendmaps as PNG files for other engines, made a band at a time so that any size fits in memory."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from operator import index
from pathlib import Path

import numpy as np

from minegl.errors import BadValue
from minegl.files.atomic import AnyPath
from minegl.files.export.bundle import BLOCKS, COVERAGE, Bundle, cell_grids
from minegl.files.export.folder import exporting
from minegl.files.export.godot import start_project
from minegl.files.export.manifest import FINE_VERSION, MANIFEST, MARK, Manifest
from minegl.files.export.weights import MARGIN, Preview, Sampler, Sheet, checked_region, sheets_of
from minegl.files.grids import wall_colours
from minegl.files.notices import notice
from minegl.files.png import PngWriter
from minegl.files.saves.snapshot import describe_generator
from minegl.limits import MAX_CHUNK_FILES, MAX_ZOOM, check_area
from minegl.rect import NOWHERE, Rect
from minegl.theme.blocks import NO_WALL
from minegl.threads import Pool
from minegl.world.channels import FINE
from minegl.world.chunker import CHUNK, coverage
from minegl.world.patch import Patch
from minegl.world.world import World

MAX_PAD = 4 * CHUNK  # blocks
BAND = 2**21  # texels whose blocks are read at once
STRIP = 2**19  # texels that are painted at once
CHUNK_WORK = 2**13  # texels that take about as long as one more file
OWN_COVERAGE = "unscaled/coverage.png"


def export_blendmaps(
    world: World,
    folder: AnyPath,
    *,
    region: Sequence[int] | None = None,
    chunks: bool = False,
    pad: int = 0,
    scale: int | None = None,
    layout: str = "rgb",
    bundle: bool = False,
    godot: bool = False,
    progress: Callable[[float], object] | None = None,
) -> list[Path]:
    """Write the blendmaps and a manifest into a folder, and return their paths, the manifest's last.

    `region` is (x, y, width, height), and `pad` is the blocks of border around each chunk. `scale` is texels
    a block, and by default the world's `blend_scale`. `godot` adds a Godot project. `progress` is
    called with the share that is done, from 0 to 1.
    """
    if region is None and world.height is None:
        raise BadValue(f"an endless world has no whole; export a part, as in --region 0,0,{world.width},512")
    area = world.bounds if region is None else checked_region(world, region)
    has_art, bundle = bundle, bundle or godot
    scale = world.blend_scale if scale is None else index(scale)
    job = _Job(world, area, layout, scale, index(pad), chunks, bundle)
    plain = layout == "rgb" and scale == 1 and not job.has_detail
    extras = None
    if bundle:
        extras = Bundle(
            world, area, plain_blendmaps=plain, has_detail=job.has_detail, has_art=has_art, for_godot=godot
        )
    names = job.files() + (extras.files if extras else [])
    manifest = job.manifest() | {"bundle": extras and extras.manifest}
    with exporting(Path(folder), names, manifest) as stage:
        done, total = 0, job.work()
        for work in job.write(stage):
            done += work
            if progress:
                progress(done / total)
        if extras:
            extras.write(stage)
    if bundle and world.has_liquid and any(world.levels(*band).any() for band in job.region.bands(BAND)):
        notice(f"{folder} holds no liquids, so it leaves out the world's; .mine keeps them")
    project = start_project(world, Path(folder)) if godot else []
    return project + [Path(folder, name) for name in (*names, MANIFEST)]


@dataclass
class _Job:
    """One export: its checked options, the images that follow from them, and the work of writing those."""

    world: World
    region: Rect
    layout: str
    scale: int
    pad: int
    chunks: bool
    bundle: bool

    def __post_init__(self) -> None:
        if not 1 <= self.scale <= MAX_ZOOM:
            raise BadValue(f"scale must be from 1 to {MAX_ZOOM} texels a block, not {self.scale}")
        if not 0 <= self.pad <= MAX_PAD:
            raise BadValue(f"pad must be from 0 to {MAX_PAD} blocks, not {self.pad}")
        if self.pad and not self.chunks:
            raise BadValue("pad is the border of each chunk; ask for chunks too (--chunks)")
        self.texels = self.region.scaled(self.scale)
        check_area(self.texels.width, self.texels.height, "texels")
        self.sheets = sheets_of(self.layout, self.world.theme)
        self.images: list[Sheet | Preview] = [*self.sheets]
        if self.layout == "rgba":
            self.images.append(Preview(wall_colours(self.world.theme)))
        self.chunk_area = self.region.aligned(CHUNK) if self.chunks else NOWHERE
        self.chunk_side = (CHUNK + 2 * self.pad) * self.scale  # texels
        check_area(self.chunk_side, self.chunk_side, "texels")
        if (count := self.chunk_area.area // CHUNK**2 * len(self.sheets)) > MAX_CHUNK_FILES:
            raise BadValue(
                f"{count:,} chunk files are past the limit of {MAX_CHUNK_FILES:,}; ask for a smaller region"
            )
        self._choose_copies()

    def _choose_copies(self) -> None:
        """Decide which further images an import needs in order to be exact."""
        world, own_scale = self.world, self.world.blend_scale
        bands = self.region.bands(STRIP) if own_scale > 1 else ()
        self.has_detail = any(world.cells(band).grid(FINE).any() for band in bands)
        self.unscaled: dict[str, str] = {}
        """For each sheet's file, that of its copy at a texel a block, with the bases of fine cells."""
        self.fine: dict[str, str] = {}
        """For each sheet's file, that of its copy at the world's own scale."""
        if self.has_detail or (self.scale > 1 and (own_scale > 1 or self._filtering_loses_weights())):
            self.unscaled = {sheet.file: f"unscaled/{sheet.file}" for sheet in self.sheets}
        if self.has_detail and self.scale != own_scale:
            check_area(*self.region.scaled(own_scale)[2:], "texels")
            self.fine = {sheet.file: f"fine/{sheet.file}" for sheet in self.sheets}
        self.coverage = [OWN_COVERAGE] if own_scale > 1 and not self.bundle else []
        """Texels beside the sky depend on where it is, so a finely painted world's export always says."""

    def files(self) -> list[str]:
        chunks = self.chunk_area.tiles(CHUNK, CHUNK)
        whole = [
            *(image.file for image in self.images),
            *self.unscaled.values(),
            *self.fine.values(),
            *self.coverage,
        ]
        return whole + [
            _chunk_file(chunk.x // CHUNK, chunk.y // CHUNK, sheet)
            for chunk in chunks
            for sheet in self.sheets
        ]

    def manifest(self) -> Manifest:
        names = {wall.id: wall.name for wall in self.world.theme.walls}
        x, y, across, down = (side // CHUNK for side in self.chunk_area)
        chunks = {
            "first": [x, y],
            "count": [across, down],
            "blocks": CHUNK,
            "pad": self.pad,
            "texels": self.chunk_side,
            "files": {sheet.file: _chunk_file("{cx}", "{cy}", sheet) for sheet in self.sheets},
        }
        manifest = {
            "seed": self.world.seed,
            "generator": describe_generator(self.world.source),
            "world_size": [self.world.width, self.world.height],
            "origin": [self.region.x, self.region.y],
            "size": [self.region.width, self.region.height],
            "scale": self.scale,
            "row_order": "top to bottom",
            "layout": self.layout,
            "channels": {sheet.file: [names.get(wall) for wall in sheet.walls] for sheet in self.sheets},
            "remainder": names[0] if self.layout == "rgb" else None,
            "preview": Preview.file if self.layout == "rgba" else None,
            "unscaled": self.unscaled or None,
            "chunks": chunks if self.chunks else None,
        }
        if self.world.blend_scale == 1:
            return manifest
        own = {sheet.file: sheet.file for sheet in self.sheets}
        return manifest | {
            "version": FINE_VERSION,
            "blend_scale": self.world.blend_scale,
            "fine": (self.fine or own) if self.has_detail else None,
            "coverage": COVERAGE if self.bundle else OWN_COVERAGE,
        }

    def work(self) -> int:
        """The sum of what `write` yields."""
        return self.texels.area + self.chunk_area.area // CHUNK**2 * (self.chunk_side**2 + CHUNK_WORK)

    def write(self, folder: Path) -> Iterator[int]:
        """Write the images, and yield the work that each step did, in texels."""
        yield from self._write_whole(folder)
        yield from self._write_chunks(folder)

    def _filtering_loses_weights(self) -> bool:
        """An import can tell pure walls from filtered texels, but not a mix, nor a cell with no wall."""
        for band in self.region.bands(STRIP):
            cells = self.world.cells(band)
            if cells.mixed().any() or (not self.bundle and (cells.walls == NO_WALL).any()):
                return True
        return False

    def _write_whole(self, folder: Path) -> Iterator[int]:
        sizes = {image.file: self.texels for image in self.images}
        sizes |= dict.fromkeys((BLOCKS, COVERAGE) if self.bundle else (), self.region)
        sizes |= dict.fromkeys([*self.unscaled.values(), *self.coverage], self.region)
        sizes |= dict.fromkeys(self.fine.values(), self.region.scaled(self.world.blend_scale))
        with ExitStack() as stack:
            writers = {}
            for name, size in sizes.items():
                file = stack.enter_context((folder / name).open("wb"))
                writers[name] = PngWriter(file, size.width, size.height, flat=size == self.region, mark=MARK)
            # NumPy and zlib release the GIL, so one band is written while the next is generated.
            thread = stack.enter_context(Pool(1))
            pending: list[Future[int]] = []
            for band in self.region.bands(BAND // max(self.scale, self.world.blend_scale) ** 2):
                pending.append(thread.submit(self._write_band, writers, band, self._read(band)))
                if len(pending) > 1:
                    yield pending.pop(0).result()
            yield pending.pop().result()

    def _write_band(self, writers: dict[str, PngWriter], band: Rect, sampler: Sampler) -> int:
        patch = sampler.patch
        cells, own = patch.cells, band.within(patch.cells.area)
        if self.bundle:
            for name, pixels in cell_grids(cells.blocks[own], cells.walls[own]).items():
                writers[name].write(pixels)
        for name in self.coverage:
            writers[name].write(coverage(cells.walls[own]))
        if self.unscaled:
            bases = patch.bases(band)
            for sheet in self.sheets:
                writers[self.unscaled[sheet.file]].write(sheet.paint(bases))
        if self.fine:
            texels = patch.read(band, self.world.blend_scale)
            for sheet in self.sheets:
                writers[self.fine[sheet.file]].write(sheet.paint(texels))
        for strip in band.scaled(self.scale).bands(STRIP):
            for image, pixels in zip(self.images, sampler.paint(strip, self.images), strict=True):
                writers[image.file].write(pixels)
        return band.area * self.scale**2

    def _write_chunks(self, folder: Path) -> Iterator[int]:
        side = CHUNK * max(512 // (CHUNK * self.scale), 1)  # blocks that are painted at once
        for group in self.chunk_area.tiles(side, side):
            padded = group.grown(self.pad)
            texels = padded.scaled(self.scale)
            sampler = self._read(padded)
            strips = [sampler.paint(strip, self.sheets) for strip in texels.bands(STRIP)]
            painted = [np.concatenate(parts) for parts in zip(*strips, strict=True)]
            for chunk in group.tiles(CHUNK, CHUNK):
                own = chunk.grown(self.pad).scaled(self.scale).within(texels)
                for sheet, pixels in zip(self.sheets, painted, strict=True):
                    with (folder / _chunk_file(chunk.x // CHUNK, chunk.y // CHUNK, sheet)).open("wb") as file:
                        PngWriter(file, self.chunk_side, self.chunk_side, mark=MARK).write(pixels[own])
                yield self.chunk_side**2 + CHUNK_WORK

    def _read(self, area: Rect) -> Sampler:
        """A sampler of these cells, with the border that filtering needs."""
        cells = self.world.cells(area.grown(MARGIN if self.scale > 1 or self.fine else 0))
        return Sampler(Patch(cells, self.world.theme), self.world.blend_scale, self.scale)


def _chunk_file(cx: int | str, cy: int | str, sheet: Sheet) -> str:
    return f"chunks/{cx}_{cy}{sheet.chunk_suffix}.png"
