using System;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Experimental.Rendering;

namespace Hariko
{
    public static class TexturePixels
    {
        /// <summary>A texture's stored values, bottom row first. One that is not readable goes through the GPU.</summary>
        public static Span<Rgba> Read(Texture texture)
        {
            if (texture is Texture2D readable && readable.isReadable)
            {
                return MemoryMarshal.Cast<Color32, Rgba>(readable.GetPixels32().AsSpan());
            }
            bool linear = !GraphicsFormatUtility.IsSRGBFormat(texture.graphicsFormat);
            RenderTexture target = RenderTexture.GetTemporary(
                texture.width, texture.height, 0, RenderTextureFormat.ARGB32, linear ? RenderTextureReadWrite.Linear : RenderTextureReadWrite.sRGB);
            RenderTexture earlier = RenderTexture.active;
            var copy = new Texture2D(texture.width, texture.height, TextureFormat.RGBA32, false, linear);
            try
            {
                Graphics.Blit(texture, target);
                RenderTexture.active = target;
                copy.ReadPixels(new Rect(0, 0, texture.width, texture.height), 0, 0);
                return Read(copy);
            }
            finally
            {
                RenderTexture.active = earlier;
                RenderTexture.ReleaseTemporary(target);
                DynamicMesh.Discard(copy);
            }
        }
    }
}
