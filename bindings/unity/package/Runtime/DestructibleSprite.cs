using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hariko
{
    /// <summary>
    /// A sprite that can be cut. Its mesh, and its PolygonCollider2D if it has one, follow at the end of the
    /// frame, and the islands that come loose become bodies of their own.
    /// </summary>
    [AddComponentMenu("Hariko/Destructible Sprite")]
    public sealed class DestructibleSprite : MeshComponent
    {
        private static readonly int MainTexture = Shader.PropertyToID("_MainTex");

        public Sprite sprite;
        [Tooltip("Pixels with at least this alpha are solid."), Range(1, 255)] public int alphaThreshold = 128;
        [Tooltip("How far the collider may stray in order to have fewer points."), Min(0)] public float colliderTolerance = 0.01f;
        [Tooltip("Islands with less area than this vanish."), Min(0)] public float dustArea = 0.002f;
        public bool spawnIslands = true;
        [Tooltip("In the object's space. Islands that touch one stay. With none, the largest island stays.")]
        public Rect[] anchors = Array.Empty<Rect>();

        private readonly PageSlots pages = new PageSlots();
        private readonly ColliderSlots colliders = new ColliderSlots();
        private readonly ColliderPaths paths = new ColliderPaths();
        private readonly List<uint> loose = new List<uint>();
        private readonly Queue<DestructibleSprite> unannounced = new Queue<DestructibleSprite>();
        private Destructible solid;
        private Sprite madeFrom;
        private bool edited;
        private bool isPiece;

        /// <summary>Raised for each new piece, which has a collider and a Rigidbody2D, and is destroyed once it is all cut away.</summary>
        public event Action<DestructibleSprite> Spawned;

        /// <summary>In the object's space. After editing it yourself, call <see cref="MarkEdited"/>.</summary>
        public Destructible Solid
        {
            get
            {
                Settle();
                return solid ?? throw new InvalidOperationException($"{name} has no sprite, or has never been enabled.");
            }
        }

        private Affine FromWorld => UnityConventions.Flattened(transform.worldToLocalMatrix.ToHariko(), transform.position.z);

        public void MarkEdited() => edited = true;

        /// <summary>Removes a shape given in the world's x and y, and returns the area lost, in the object's units.</summary>
        public float Subtract(Shape shape)
        {
            shape.Transform = UnityConventions.Then(shape.Transform, FromWorld);
            return Note(Solid.Subtract(shape));
        }

        public float Subtract(Vector2 centre, float radius) => Subtract(Shape.Circle(centre.x, centre.y, radius));

        /// <summary>Parts it along the whole line through two points of the world.</summary>
        public void Slice(Vector2 a, Vector2 b) => Note(Solid.SliceLine(a.ToPoint(), b.ToPoint(), FromWorld));

        /// <summary>Breaks it round a point of the world.</summary>
        public void Shatter(Vector2 centre, int pieces, ulong seed = 0)
        {
            ShatterOptions options = ShatterOptions.Defaults;
            options.Pieces = pieces;
            options.Seed = seed;
            Vector2 local = transform.InverseTransformPoint(new Vector3(centre.x, centre.y, transform.position.z));
            Note(Solid.Shatter(local.ToPoint(), options));
        }

        public byte[] Save() => Solid.Save().ToArray();

        /// <summary>Takes what <see cref="Save"/> gave for the same sprite. A damaged save changes nothing.</summary>
        public void Load(ReadOnlySpan<byte> saved)
        {
            Adopt(Destructible.Load(saved));
            Refresh();
        }

        /// <summary>Makes the sprite whole again.</summary>
        public void Restore()
        {
            isPiece = false;
            Adopt(null);
            Refresh();
        }

        protected override void Advance()
        {
            if (edited && solid != null)
            {
                FinishEdits();
            }
            else if (!Application.IsPlaying(gameObject) && TryGetComponent(out PolygonCollider2D outline) && outline != paths.Collider)
            {
                // Nothing tells a component that a collider has been added beside it.
                FollowWithCollider();
            }
        }

        protected override void Rebuild()
        {
            if (solid == null && isPiece)
            {
                // Scripts were reloaded in play mode, which loses the cuts. Tracing would make the piece a whole sprite.
                Destroy(gameObject);
                return;
            }
            if (solid == null || madeFrom != sprite)
            {
                Adopt(sprite == null ? null : Trace());
            }
            solid?.SetAnchors(Array.ConvertAll(anchors, anchor => new Box(anchor.min.ToPoint(), anchor.max.ToPoint())));
            if (sprite != null)
            {
                var properties = new MaterialPropertyBlock();
                Renderer.GetPropertyBlock(properties);
                properties.SetTexture(MainTexture, sprite.texture);
                Renderer.SetPropertyBlock(properties);
            }
            // The mesh is new after each OnEnable.
            Show();
        }

        protected override void OnValidate()
        {
            base.OnValidate();
            // Settings that change in a running game must not undo its cuts.
            if (!Application.isPlaying)
            {
                Restore();
            }
        }

        private void OnDestroy() => solid?.Dispose();

        private float Note(in Edit edit)
        {
            edited = true;
            return (float)edit.Area;
        }

        private void Adopt(Destructible next)
        {
            solid?.Dispose();
            solid = next;
            madeFrom = sprite;
            pages.Clear();
            edited = false;
        }

        private Destructible Trace()
        {
            if (sprite.packed && (sprite.packingMode == SpritePackingMode.Tight || sprite.packingRotation != SpritePackingRotation.None))
            {
                throw new InvalidOperationException($"Turn off rotation and tight packing in the atlas that holds {sprite.name}.");
            }
            Texture2D texture = sprite.texture;
            Rect rect = sprite.textureRect;
            SpritePlacement placement = UnityConventions.Placement(
                texture.height, rect.min.ToHariko(), rect.size.ToHariko(), (sprite.pivot - sprite.textureRectOffset).ToHariko(), sprite.pixelsPerUnit);
            placement.Outline.Threshold = (byte)alphaThreshold;
            DestructibleOptions options = DestructibleOptions.Defaults;
            options.Format = UnityConventions.FlatFormat;
            options.DustArea = dustArea;
            using var pins = new Pins();
            Slice<Rgba> pixels = pins.Copy<Rgba>(TexturePixels.Read(texture));
            return Destructible.FromImage(ImageView.Of(pixels, texture.width, texture.height, bottomFirst: true), placement, options);
        }

        private void FinishEdits()
        {
            edited = false;
            solid.DropDust();
            loose.Clear();
            if (spawnIslands && Application.IsPlaying(gameObject))
            {
                LooseIslands.Find(solid, anchors.Length > 0, loose);
            }
            foreach (uint island in loose)
            {
                unannounced.Enqueue(Spawn(solid.Detach(island)));
            }
            Show();
            if (isPiece && solid.GetInfo().Area == 0)
            {
                Destroy(gameObject);
            }
            // Last, as a listener may cut, restore, disable or destroy this object.
            while (unannounced.Count > 0)
            {
                DestructibleSprite piece = unannounced.Dequeue();
                Spawned?.Invoke(piece);
            }
        }

        private void Show()
        {
            if (solid != null)
            {
                pages.Update(solid);
            }
            Output.Upload(pages.Mirror);
            FollowWithCollider();
        }

        private void FollowWithCollider()
        {
            if (!TryGetComponent(out PolygonCollider2D outline))
            {
                return;
            }
            if (solid == null || outline != paths.Collider)
            {
                paths.Collider = outline;
                colliders.Restart(solid, paths);
            }
            if (solid != null)
            {
                outline.offset = solid.GetInfo().Origin.ToUnity();
                colliders.Update(solid, colliderTolerance, paths);
            }
        }

        private DestructibleSprite Spawn(Destructible island)
        {
            var made = new GameObject(name + " piece") { layer = gameObject.layer };
            // By way of this object, so that the piece is in its scene, and not in the active one.
            made.transform.SetParent(transform, false);
            made.transform.SetParent(transform.parent, true);
            made.transform.localScale = transform.localScale;
            made.transform.localRotation = transform.localRotation;
            made.AddComponent<PolygonCollider2D>().sharedMaterial = paths.Collider != null ? paths.Collider.sharedMaterial : null;

            var piece = made.AddComponent<DestructibleSprite>();
            piece.Renderer.sharedMaterial = Renderer.sharedMaterial;
            piece.Renderer.sortingLayerID = Renderer.sortingLayerID;
            piece.Renderer.sortingOrder = Renderer.sortingOrder;
            var properties = new MaterialPropertyBlock();
            Renderer.GetPropertyBlock(properties);
            piece.Renderer.SetPropertyBlock(properties);
            piece.sprite = sprite;
            piece.colliderTolerance = colliderTolerance;
            piece.Spawned = Spawned;
            piece.isPiece = true;
            piece.Adopt(island);
            piece.Settle();

            var body = made.AddComponent<Rigidbody2D>();
            body.useAutoMass = true;
            if (TryGetComponent(out Rigidbody2D parent))
            {
                body.gravityScale = parent.gravityScale;
                body.angularVelocity = parent.angularVelocity;
#if UNITY_6000_0_OR_NEWER
                body.linearVelocity = parent.GetPointVelocity(body.worldCenterOfMass);
#else
                body.velocity = parent.GetPointVelocity(body.worldCenterOfMass);
#endif
            }
            return piece;
        }
    }
}
