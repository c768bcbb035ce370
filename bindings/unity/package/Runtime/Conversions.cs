using UnityEngine;

namespace Hariko
{
    /// <summary>Between Unity's value types and hariko's. The numbers do not change.</summary>
    public static class Conversions
    {
        public static Vec2 ToHariko(this Vector2 v) => new Vec2(v.x, v.y);

        public static Vec3 ToHariko(this Vector3 v) => new Vec3(v.x, v.y, v.z);

        public static Vec4 ToHariko(this Vector4 v) => new Vec4(v.x, v.y, v.z, v.w);

        public static Point ToPoint(this Vector2 v) => new Point(v.x, v.y);

        public static Rgba ToHariko(this Color color)
        {
            Color32 bytes = color;
            return new Rgba(bytes.r, bytes.g, bytes.b, bytes.a);
        }

        public static Mat4 ToHariko(this Matrix4x4 matrix)
        {
            Mat4 result = default;
            for (int i = 0; i < 16; ++i)
            {
                result[i] = matrix[i];
            }
            return result;
        }

        public static Vector2 ToUnity(this Vec2 v) => new Vector2(v.X, v.Y);

        public static Vector2 ToUnity(this Point p) => new Vector2((float)p.X, (float)p.Y);

        public static Vector3 ToUnity(this Vec3 v) => new Vector3(v.X, v.Y, v.Z);

        public static Vector4 ToUnity(this Vec4 v) => new Vector4(v.X, v.Y, v.Z, v.W);

        public static Color32 ToUnity(this Rgba color) => new Color32(color.R, color.G, color.B, color.A);

        public static Matrix4x4 ToUnity(this Mat4 matrix)
        {
            Matrix4x4 result = default;
            for (int i = 0; i < 16; ++i)
            {
                result[i] = matrix[i];
            }
            return result;
        }
    }
}
