using System;
using System.Collections.Generic;

namespace Hariko
{
    /// <summary>Gathers meshes and textures, as Unity holds them, into a model to bake.</summary>
    public sealed class ModelBuilder : IDisposable
    {
        private readonly List<ModelNode> nodes = new List<ModelNode>();
        private readonly List<ModelMaterial> materials = new List<ModelMaterial>();
        private readonly List<ImageView> images = new List<ImageView>();

        /// <summary>For the arrays of primitives. They last as long as the builder.</summary>
        public Pins Pins { get; } = new Pins();

        /// <summary>A use of an image from <see cref="AddImage"/>, with Unity's tiling, offset and V direction.</summary>
        public static ModelTexture Texture(int image, Vec2 tiling, Vec2 offset, TextureWrap wrap) => new ModelTexture
        {
            Image = image,
            UvTransform = new Affine(new Point(tiling.X, 0), new Point(0, -tiling.Y), new Point(offset.X, 1 - offset.Y)),
            WrapU = wrap,
            WrapV = wrap,
        };

        /// <param name="pixels">Bottom row first.</param>
        public int AddImage(ReadOnlySpan<Rgba> pixels, int width, int height)
        {
            images.Add(ImageView.Of(Pins.Copy(pixels), width, height, bottomFirst: true));
            return images.Count - 1;
        }

        public int AddMaterial(in ModelMaterial material)
        {
            materials.Add(material);
            return materials.Count - 1;
        }

        /// <param name="toRoot">From the primitive's space to that of the object being baked, in Unity's axes.</param>
        public void Add(in ModelPrimitive primitive, in Mat4 toRoot)
        {
            ModelNode node = ModelNode.Defaults;
            node.Matrix = UnityConventions.Mirrored(toRoot);
            node.Primitives = Pins.Copy<ModelPrimitive>(new[] { primitive });
            nodes.Add(node);
        }

        /// <summary>It lasts as long as the builder.</summary>
        public Model Build()
        {
            Model model = Model.Defaults;
            model.Nodes = Pins.Copy<ModelNode>(nodes.ToArray());
            model.Materials = Pins.Copy<ModelMaterial>(materials.ToArray());
            model.Images = Pins.Copy<ImageView>(images.ToArray());
            return model;
        }

        public void Dispose() => Pins.Dispose();
    }
}
