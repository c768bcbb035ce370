using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Hariko
{
    /// <summary>An anti-aliased line through points in the object's x and y.</summary>
    [AddComponentMenu("Hariko/Stroke Renderer")]
    public sealed class StrokeRenderer : BrushComponent
    {
        public Vector2[] points = { Vector2.zero, Vector2.right };
        public bool closed;

        protected override void Rebuild()
        {
            base.Rebuild();
            Brush.Draw(MemoryMarshal.Cast<Vector2, Vec2>(points.AsSpan()), closed, Batch);
            ShowBatch();
        }
    }
}
