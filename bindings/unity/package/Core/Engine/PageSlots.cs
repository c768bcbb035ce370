using System;
using System.Collections.Generic;

namespace Hariko
{
    /// <summary>
    /// Keeps all of a destructible's pages in one mesh, for one draw. Each page has a slot with room to
    /// grow, so that a cut sends only the pages that it touched. Spare room is triangles of no area.
    /// </summary>
    public sealed class PageSlots
    {
        private readonly Dictionary<uint, Slot> slots = new Dictionary<uint, Slot>();
        private Vertex[] moved = Array.Empty<Vertex>();
        private Vec2 origin;
        private int vertexEnd;
        private int abandonedIndices;

        /// <summary>In the destructible's own space: its origin has been added.</summary>
        public MeshMirror<Vertex> Mirror { get; } = new MeshMirror<Vertex>();

        public void Update(Destructible solid)
        {
            Point exact = solid.GetInfo().Origin;
            origin = new Vec2((float)exact.X, (float)exact.Y);
            Place(solid.Pages(PageSet.Changed));
            if (abandonedIndices > Mirror.IndexCount / 2)
            {
                Clear();
                Place(solid.Pages(PageSet.All));
            }
            GC.KeepAlive(solid);
        }

        /// <summary>Call this before turning to another destructible.</summary>
        public void Clear()
        {
            slots.Clear();
            Mirror.Clear();
            vertexEnd = 0;
            abandonedIndices = 0;
        }

        private void Place(Slice<Page> pages)
        {
            foreach (ref readonly Page page in pages)
            {
                bool placed = slots.TryGetValue(page.Id, out Slot slot);
                bool gone = page.Vertices.Length == 0;
                if (placed && (gone || page.Vertices.Length > slot.VertexRoom || page.IndexCount > slot.IndexRoom))
                {
                    Mirror.OpenIndices(slot.FirstIndex, slot.IndexRoom).Clear();
                    abandonedIndices += slot.IndexRoom;
                    slots.Remove(page.Id);
                    placed = false;
                }
                if (!gone)
                {
                    Write(page, placed ? slot : NewSlot(page));
                }
            }
        }

        private Slot NewSlot(in Page page)
        {
            var slot = new Slot
            {
                FirstVertex = vertexEnd,
                VertexRoom = WithRoom(page.Vertices.Length),
                FirstIndex = Mirror.IndexCount,
                IndexRoom = 3 * WithRoom(page.IndexCount / 3),
            };
            vertexEnd += slot.VertexRoom;
            slots.Add(page.Id, slot);
            return slot;
        }

        private void Write(in Page page, in Slot slot)
        {
            if (moved.Length < slot.VertexRoom)
            {
                moved = new Vertex[2 * slot.VertexRoom];
            }
            Span<Vertex> vertices = moved.AsSpan(0, page.Vertices.Length);
            page.Vertices.Span.CopyTo(vertices);
            foreach (ref Vertex vertex in vertices)
            {
                vertex.Position = new Vec2(vertex.Position.X + origin.X, vertex.Position.Y + origin.Y);
            }
            Mirror.WriteVertices(slot.FirstVertex, vertices);
            Span<uint> target = Mirror.OpenIndices(slot.FirstIndex, slot.IndexRoom);
            for (int i = 0; i < page.IndexCount; ++i)
            {
                target[i] = page.Index(i) + (uint)slot.FirstVertex;
            }
            target.Slice(page.IndexCount).Clear();
        }

        private static int WithRoom(int count) => count + count / 2 + 32;

        private struct Slot
        {
            public int FirstVertex;
            public int VertexRoom;
            public int FirstIndex;
            public int IndexRoom;
        }
    }
}
