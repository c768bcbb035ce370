using System;
using System.Collections.Generic;
using System.Linq;

namespace Hariko.Tests
{
    /// <summary>Stands for a PolygonCollider2D, which starts with a path of its own.</summary>
    internal sealed class PathList : IPathList
    {
        public List<Vec2[]> Paths { get; } = new List<Vec2[]> { new[] { new Vec2(0, 0), new Vec2(9, 0), new Vec2(0, 9) } };

        public int Writes { get; private set; }

        public double Area => Paths.Sum(path => path.Select((p, i) => (double)p.X * path[(i + 1) % path.Length].Y - (double)p.Y * path[(i + 1) % path.Length].X).Sum() / 2);

        public void Resize(int count)
        {
            Paths.RemoveRange(Math.Min(count, Paths.Count), Math.Max(Paths.Count - count, 0));
            Paths.AddRange(new Vec2[count - Paths.Count][]);
        }

        public void Write(int index, Slice<Vec2> points)
        {
            Paths[index] = points.ToArray();
            ++Writes;
        }

        public void Copy(int source, int target)
        {
            Paths[target] = Paths[source];
            ++Writes;
        }
    }
}
