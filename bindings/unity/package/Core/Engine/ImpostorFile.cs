// Left out of Unity's players: it would bring in the XML assemblies, and stripping breaks its reflection.
#if UNITY_EDITOR || !UNITY_5_3_OR_NEWER
using System;
using System.IO;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Xml;

namespace Hariko
{
    /// <summary>Reads the folder that <c>hariko impostor</c> writes.</summary>
    public static class ImpostorFile
    {
        private const int FormatVersion = 1;

        /// <param name="json">The contents of impostor.json.</param>
        /// <param name="readImage">Decodes a PNG beside it. The view need last only until the next call.</param>
        public static ImpostorSheet Read(Stream json, Func<string, ImageView> readImage)
        {
            Document document = Parse(json);
            var sheet = new ImpostorSheet(PlanOf(document));
            for (int frame = 0; frame < document.Frames.Length; ++frame)
            {
                Maps files = document.Frames[frame];
                string[][] maps = { files.Albedo, files.NormalDepth, files.Emission };
                for (int map = 0; map < sheet.MapCount; ++map)
                {
                    Require(maps[map]?.Length == document.Levels, $"frame {frame} lacks some of its {(ImpostorMap)map} files");
                    for (int level = 0; level < document.Levels; ++level)
                    {
                        string name = maps[map][level];
                        Require(name != null && name.IndexOfAny(new[] { '/', '\\', ':' }) < 0, "its maps must be in its own folder");
                        sheet.Put((ImpostorMap)map, frame, level, readImage(name));
                    }
                }
            }
            return sheet;
        }

        private static Document Parse(Stream json)
        {
            try
            {
                var document = (Document)new DataContractJsonSerializer(typeof(Document)).ReadObject(json);
                Require(document?.Version == FormatVersion, $"it is not of version {FormatVersion}");
                Require(document.Card != null && document.Frames != null && Array.IndexOf(document.Frames, null) < 0, "it needs a card and frames");
                return document;
            }
            catch (Exception error) when (error is SerializationException || error.GetBaseException() is XmlException)
            {
                throw new InvalidDataException($"impostor.json: {error.GetBaseException().Message}", error);
            }
        }

        private static ImpostorPlan PlanOf(Document document)
        {
            int layout = Array.IndexOf(new[] { "octahedral", "hemi", "latlong" }, document.Layout);
            Require(layout >= 0, "its layout is unknown");
            return new ImpostorPlan
            {
                Grid = new ViewGrid((ViewLayout)layout, document.Columns, document.Rows),
                Tile = document.Tile,
                Levels = document.Levels,
                Center = Triple(document.Center),
                Extent = document.Extent,
                Card = new ImpostorCard(document.Card.HalfWidth, document.Card.HalfHeight, document.Card.Diagonal),
                Low = Triple(document.Low),
                High = Triple(document.High),
                Frames = document.Frames.Length,
                FrameSeconds = document.Clip?.FrameSeconds ?? 0,
                Loops = document.Clip?.Loops ?? true,
                EmissionScale = document.EmissionScale,
            };
        }

        private static Vec3 Triple(float[] numbers)
        {
            Require(numbers?.Length == 3, "center, low and high need three numbers each");
            return new Vec3(numbers[0], numbers[1], numbers[2]);
        }

        private static void Require(bool condition, string fault)
        {
            if (!condition)
            {
                throw new InvalidDataException($"impostor.json: {fault}");
            }
        }

        [DataContract]
        private sealed class Document
        {
            [DataMember(Name = "version")] public int Version { get; set; }
            [DataMember(Name = "layout")] public string Layout { get; set; }
            [DataMember(Name = "columns")] public int Columns { get; set; }
            [DataMember(Name = "rows")] public int Rows { get; set; }
            [DataMember(Name = "tile")] public int Tile { get; set; }
            [DataMember(Name = "levels")] public int Levels { get; set; }
            [DataMember(Name = "center")] public float[] Center { get; set; }
            [DataMember(Name = "extent")] public float Extent { get; set; }
            [DataMember(Name = "card")] public Card Card { get; set; }
            [DataMember(Name = "low")] public float[] Low { get; set; }
            [DataMember(Name = "high")] public float[] High { get; set; }
            [DataMember(Name = "emission_scale")] public float EmissionScale { get; set; }
            [DataMember(Name = "clip")] public Clip Clip { get; set; }
            [DataMember(Name = "frames")] public Maps[] Frames { get; set; }
        }

        [DataContract]
        private sealed class Card
        {
            [DataMember(Name = "half_width")] public float HalfWidth { get; set; }
            [DataMember(Name = "half_height")] public float HalfHeight { get; set; }
            [DataMember(Name = "diagonal")] public float Diagonal { get; set; }
        }

        [DataContract]
        private sealed class Clip
        {
            [DataMember(Name = "frame_seconds")] public float FrameSeconds { get; set; }
            [DataMember(Name = "loops")] public bool Loops { get; set; }
        }

        [DataContract]
        private sealed class Maps
        {
            [DataMember(Name = "albedo")] public string[] Albedo { get; set; }
            [DataMember(Name = "normal_depth")] public string[] NormalDepth { get; set; }
            [DataMember(Name = "emission")] public string[] Emission { get; set; }
        }
    }
}
#endif
