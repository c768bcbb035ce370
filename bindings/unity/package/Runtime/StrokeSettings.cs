using System;
using UnityEngine;

namespace Hariko
{
    /// <summary>A stroke's style, for the inspector. Lengths are in the object's units.</summary>
    [Serializable]
    public sealed class StrokeSettings
    {
        [Min(0)] public float width = 0.1f;
        public Color color = Color.white;
        [Tooltip("The width of the anti-aliasing ramp: about one screen pixel, or 0."), Min(0)]
        public float fringe = 0.01f;
        public Join join = Join.Round;
        public Cap cap = Cap.Round;
        [Tooltip("Whether a translucent stroke darkens where it crosses itself.")]
        public Overlap overlap = Overlap.Automatic;
        [Tooltip("Set this when the material has a texture.")]
        public bool textured;
        public TextureMode textureMode = TextureMode.Tile;
        [Tooltip("Repeats per unit. 0 is one for each width."), Min(0)]
        public float textureRate;
        public float textureOffset;
        [Min(0)] public float taperStart;
        [Min(0)] public float taperEnd;
        [Tooltip("Factors on the width, in order of the fraction of the length that they are at.")]
        public WidthKey[] widthCurve = Array.Empty<WidthKey>();
        public ColorKey[] colorCurve = Array.Empty<ColorKey>();
        [Tooltip("Lengths of dash and gap in turn.")]
        public float[] dashes = Array.Empty<float>();
        public float dashOffset;

        /// <summary>The style lasts until <c>pins</c> is disposed.</summary>
        public StrokeStyle ToStyle(Pins pins)
        {
            StrokeStyle style = StrokeStyle.Defaults;
            style.Width = width;
            style.Color = color.ToHariko();
            style.Fringe = fringe;
            style.Join = join;
            style.Cap = cap;
            style.Overlap = overlap;
            style.Textured = textured;
            style.TextureMode = textureMode;
            style.TextureRate = textureRate;
            style.TextureOffset = textureOffset;
            style.TaperStart = taperStart;
            style.TaperEnd = taperEnd;
            style.WidthCurve = pins.Pin(widthCurve);
            style.ColorCurve = pins.Pin(colorCurve);
            style.Dashes = pins.Pin(dashes);
            style.DashOffset = dashOffset;
            return style;
        }
    }
}
