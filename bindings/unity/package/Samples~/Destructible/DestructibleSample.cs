using UnityEngine;

namespace Hariko.Samples
{
    /// <summary>Add this to an empty object in a scene with the default camera, press Play, and drag to cut.</summary>
    public sealed class DestructibleSample : MonoBehaviour
    {
        private const int Side = 256;
        private DestructibleSprite planet;

        private void Start()
        {
            planet = new GameObject("Planet", typeof(PolygonCollider2D)).AddComponent<DestructibleSprite>();
            planet.sprite = Sprite.Create(PaintPlanet(), new Rect(0, 0, Side, Side), new Vector2(0.5f, 0.5f), 40, 0, SpriteMeshType.FullRect);
            planet.Spawned += piece => Destroy(piece.gameObject, 5);
        }

        // OnGUI gets no input if the player settings' Active Input Handling is the Input System alone. Choose Both.
        private void OnGUI()
        {
            Event input = Event.current;
            if (input.type == EventType.MouseDown || input.type == EventType.MouseDrag)
            {
                var pointer = new Vector3(input.mousePosition.x, Screen.height - input.mousePosition.y, -Camera.main.transform.position.z);
                planet.Subtract(Camera.main.ScreenToWorldPoint(pointer), 0.3f);
            }
        }

        private static Texture2D PaintPlanet()
        {
            var texture = new Texture2D(Side, Side, TextureFormat.RGBA32, false);
            for (int y = 0; y < Side; ++y)
            {
                for (int x = 0; x < Side; ++x)
                {
                    float depth = 0.48f * Side - Vector2.Distance(new Vector2(x, y), Vector2.one * Side / 2);
                    float band = Mathf.PerlinNoise(x / 90f, y / 14f);
                    Color color = Color.Lerp(new Color(0.85f, 0.4f, 0.25f), new Color(1, 0.85f, 0.55f), band);
                    color.a = Mathf.Clamp01(depth + 0.5f);
                    texture.SetPixel(x, y, color);
                }
            }
            texture.Apply();
            return texture;
        }
    }
}
