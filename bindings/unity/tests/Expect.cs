using System;
using System.Collections.Generic;

namespace Hariko.Tests
{
    internal static class Expect
    {
        public static void True(bool condition, string claim)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"expected: {claim}");
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, but got {actual}");

        public static void Near(double expected, double actual, double tolerance) =>
            True(Math.Abs(expected - actual) <= tolerance, $"{expected} within {tolerance}, but got {actual}");

        public static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                True(error.Message.Contains(words, StringComparison.Ordinal), $"\"{words}\" in \"{error.Message}\"");
                return error;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name} about \"{words}\"");
        }
    }
}
