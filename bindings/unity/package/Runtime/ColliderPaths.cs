using System.Collections.Generic;
using UnityEngine;

namespace Hariko
{
    internal sealed class ColliderPaths : IPathList
    {
        private readonly List<Vector2> scratch = new List<Vector2>();

        public PolygonCollider2D Collider { get; set; }

        public void Resize(int count) => Collider.pathCount = count;

        public void Write(int index, Slice<Vec2> points)
        {
            scratch.Clear();
            foreach (Vec2 point in points)
            {
                scratch.Add(point.ToUnity());
            }
            Collider.SetPath(index, scratch);
        }

        public void Copy(int source, int target)
        {
            Collider.GetPath(source, scratch);
            Collider.SetPath(target, scratch);
        }
    }
}
