using System;
using System.Diagnostics;
using System.IO;

namespace Hariko.Tests
{
    /// <summary>A temporary folder in which to run the programs of the C++ build.</summary>
    internal sealed class Scratch : IDisposable
    {
        private readonly string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;

        public string this[string name] => Path.Combine(folder, name);

        public string Run(string program, string arguments)
        {
            var start = new ProcessStartInfo(Path.Combine(Program.Root, "build", program), arguments)
            {
                WorkingDirectory = folder,
                RedirectStandardOutput = true,
                UseShellExecute = false,
            };
            using Process process = Process.Start(start);
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Expect.Equal(0, process.ExitCode);
            return output;
        }

        public void Dispose() => Directory.Delete(folder, true);
    }
}
