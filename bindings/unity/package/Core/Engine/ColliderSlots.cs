using System;
using System.Collections.Generic;

namespace Hariko
{
    /// <summary>Numbered closed paths, as Unity's PolygonCollider2D has.</summary>
    public interface IPathList
    {
        void Resize(int count);

        void Write(int index, Slice<Vec2> points);

        void Copy(int source, int target);
    }

    /// <summary>Keeps a list of paths equal to a destructible's outlines, rewriting as few as it can.</summary>
    public sealed class ColliderSlots
    {
        private readonly List<uint> ids = new List<uint>();
        private readonly List<int> free = new List<int>();

        /// <summary>Turns to a list that holds none of the paths written so far. The next update fills it.</summary>
        public void Restart(Destructible solid, IPathList paths)
        {
            // The runtime reports every outline again once it has been asked for another kind.
            if (ids.Count > 0 && solid != null)
            {
                ColliderOptions options = ColliderOptions.Defaults;
                options.Kind = ColliderKind.Chains;
                solid.UpdateColliders(options);
            }
            ids.Clear();
            paths.Resize(0);
        }

        /// <param name="tolerance">How far a path may stray in order to have fewer points, in the solid's units.</param>
        public void Update(Destructible solid, double tolerance, IPathList paths)
        {
            ColliderOptions options = ColliderOptions.Defaults;
            options.Kind = ColliderKind.Outlines;
            options.Tolerance = tolerance;
            ColliderChanges changes = solid.UpdateColliders(options);

            free.Clear();
            for (int i = 0; i < ids.Count; ++i)
            {
                if (changes.ReplacesAll || changes.Removed.Span.IndexOf(ids[i]) >= 0)
                {
                    free.Add(i);
                }
            }
            int count = ids.Count - free.Count + changes.Added.Length;
            if (count > ids.Count || changes.ReplacesAll)
            {
                paths.Resize(count);
            }
            for (int i = 0; i < changes.Added.Length; ++i)
            {
                int index = i < free.Count ? free[i] : ids.Count;
                if (index == ids.Count)
                {
                    ids.Add(0);
                }
                ids[index] = changes.Added[i].Id;
                paths.Write(index, changes.Added[i].Points);
            }
            // The last paths move into the gaps that are left, from the highest gap down.
            for (int i = free.Count - 1; i >= changes.Added.Length; --i)
            {
                int last = ids.Count - 1;
                if (free[i] != last)
                {
                    paths.Copy(last, free[i]);
                    ids[free[i]] = ids[last];
                }
                ids.RemoveAt(last);
            }
            if (free.Count > changes.Added.Length)
            {
                paths.Resize(count);
            }
            GC.KeepAlive(solid);
        }
    }
}
