import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from ppgen.layout import dice, nets
from ppgen.model import regions
from ppgen.model.geometry import polygon
from ppgen.model.units import Size


def edges(points):
    return list(pairwise([*points, points[0]]))


def ends(points):
    return frozenset(tuple(np.round(point, 2) + 0.0) for point in points)


def fold_up(net, degrees):
    """Each panel's edges in space, and those with a tab. `degrees` gives the bend at a fold."""
    flat = [edges(panel.outline or panel.rect.corners) for panel in net.panels]
    placed, reached = {0: np.eye(4)}, [0]
    for n in reached:
        for a, b in flat[n]:
            for m in (m for m, own in enumerate(flat) if m not in placed):
                if any(math.dist(a, d) + math.dist(b, c) < 1e-6 for c, d in flat[m]):
                    x, y = (np.array(b) - a) / math.dist(a, b)
                    cross = np.array([[0, 0, y], [0, 0, -x], [-y, x, 0]])
                    angle, hinge = math.radians(degrees), np.eye(4)
                    hinge[:3, :3] += math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
                    hinge[:3, 3] = [*a, 0] - hinge[:3, :3] @ [*a, 0]
                    placed[m] = placed[n] @ hinge
                    reached.append(m)
    return [
        {edge: [(placed[n] @ [*p, 0, 1])[:3] for p in edge] for edge in own}
        for n, own in enumerate(flat)
    ]


def mates(faces):
    """The pairs of flat edges that meet in space, and the edges that meet none."""
    every = [item for face in faces for item in face.items()]
    pairs = [
        (e, f)
        for (e, (a, b)), (f, (c, d)) in combinations(every, 2)
        if math.dist(a, d) + math.dist(b, c) < 0.01
    ]
    return pairs, [e for e, _ in every if not any(e in pair for pair in pairs)]


def assert_tabbed(net, pairs):
    tabs = [ends((flap.points[0], flap.points[-1])) for flap in net.flaps]
    seams = [(ends(e), ends(f)) for e, f in pairs if ends(e) != ends(f)]
    assert len(seams) == len(tabs) and all((e in tabs) != (f in tabs) for e, f in seams)
    parts = [polygon(outline) for outline in net.outlines]
    covered = sum(map(regions.area, regions.joined(parts)))
    assert covered == pytest.approx(sum(regions.area(p[0]) for p in parts), abs=0.05), "overlap"
    assert len(nets.cuts_and_folds(net)[0]) == 1


# The angles between neighboring faces' normals. A d10's net folds only on its short edges.
BENDS = {4: 109.4712, 6: 90, 8: 70.5288, 10: None, 12: 63.4349, 20: 41.8103}


def kite_bend():
    rise, angle = math.tan(math.pi / 10) ** 2, math.pi / 5
    out, up = 1 + rise, 1  # the normal of the kite from (0, 0, 1) to (1, 0, -rise)
    return math.degrees(math.acos((out * out * math.cos(angle) - up * up) / (out * out + up * up)))


@pytest.mark.parametrize("sides", BENDS)
def test_a_die_closes_with_a_tab_on_every_seam_and_true_opposites(sides):
    net = nets.cube(20) if sides == 6 else dice.die(sides, 20)
    faces = fold_up(net, BENDS[sides] or kite_bend())
    pairs, loose = mates(faces)
    assert len(faces) == sides and not loose
    assert max(math.dist(*edge) for edge in faces[0]) == pytest.approx(20)
    assert_tabbed(net, pairs)
    corners = [[a for a, _ in face.values()] for face in faces]
    middles = [np.mean(own, axis=0) for own in corners]
    if sides == 4:
        for panel, own in zip(net.panels, corners, strict=True):
            for number, tip in zip(panel.corners, own, strict=True):
                assert min(math.dist(tip, other) for other in corners[number - 1]) > 19
    else:
        center = np.mean(middles, axis=0)
        for middle, opposite in zip(middles, reversed(middles), strict=True):
            assert (middle + opposite) / 2 == pytest.approx(center, abs=0.01)


def test_a_lid_and_its_tray_close_but_for_their_rims():
    lid, tray = nets.two_piece_box(Size(60, 90), 30, False)
    for net in lid, tray:
        pairs, loose = mates(fold_up(net, 90))
        assert len(loose) == 4
        assert_tabbed(net, pairs)
    assert tray.panels[0].rect[2:] == (61, 91) and lid.panels[0].rect[2:] == (62.5, 92.5)


def test_the_right_wall_is_to_the_right_of_an_upright_front_on_lid_and_tray():
    for net in nets.two_piece_box(Size(60, 90), 30, False):
        middle, front, right, back, _ = net.panels
        assert (front.name, front.rotate, right.name, back.rotate) == ("front", 0, "right", 180)
        assert right.rect.x > front.rect.x
        assert (front.rect.y > middle.rect.y) == (middle.name == "top")


@pytest.mark.parametrize(("room", "parts"), [(Size(400, 400), 1), (Size(150, 150), 2)])
def test_a_tuck_box_closes_with_a_flap_on_every_seam(room, parts):
    made = nets.tuck_box(Size(63, 88), 20, False, room)
    assert len(made) == parts
    whole = nets.Net(sum((net.panels for net in made), ()), ())
    pairs, loose = mates(fold_up(whole, 90))
    assert len(pairs) == 12 and not loose
    owners = {
        edge: n for n, net in enumerate(made) for p in net.panels for edge in edges(p.rect.corners)
    }
    seams = [(e, f) for e, f in pairs if ends(e) != ends(f) or owners[e] != owners[f]]
    flaps = [(flap.points[0], flap.points[-1]) for net in made for flap in net.flaps]
    assert len(seams) == len(flaps) and all((e in flaps) != (f in flaps) for e, f in seams)
